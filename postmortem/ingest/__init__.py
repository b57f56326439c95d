"""The workers that take input through read, scan, normalise and parse."""
