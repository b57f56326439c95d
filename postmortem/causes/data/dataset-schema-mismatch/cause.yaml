title: The data's columns or types are not the expected ones
category: data
scope: job
action: fix
match:
  - text: JSON parse error
    pattern: changed from \w+ to
    sample: "pyarrow.lib.ArrowInvalid: JSON parse error: Column(/label) changed from number to string in row 12"
  - text:
      - because column names don't match
      - Couldn't cast array of type
      - All the data files must have the same columns
      - The features can't be aligned
      - cannot mix list and non-list
      - cannot mix struct and non-struct
    sample:
      - |
        datasets.table.CastError: Couldn't cast
        text: string
        to
        {'prompt': Value('string')}
        because column names don't match
      - "TypeError: Couldn't cast array of type string to null"
      - "All the data files must have the same columns, but at some point there are 1 new columns ({'id'})"
      - >-
        ValueError: The features can't be aligned because the key label of features {'label': Value('string')} has
        unexpected type
      - "pyarrow.lib.ArrowInvalid: cannot mix list and non-list, non-null values"
      - "pyarrow.lib.ArrowInvalid: cannot mix struct and non-struct, non-null values"
  - text: Current columns in the dataset
    pattern: Error
    sample: "ValueError: Column name ['text'] not in the dataset. Current columns in the dataset: ['prompt']"
  - text: expected length
    pattern: Column \d+ named .* expected length \d+ but got
    sample: "pyarrow.lib.ArrowInvalid: Column 1 named input_ids expected length 1000 but got length 412"
  - text: ArrowTypeError
    pattern: Expected bytes, got|Expected \w+, got a|cannot be converted|incompatible types
    sample: "pyarrow.lib.ArrowTypeError: Expected bytes, got a 'int' object"
  - text: ArrowTypeError
    frame: datasets/
    sample:
      frames: datasets/arrow_writer.py:write_batch
      raises: "pyarrow.lib.ArrowTypeError: Did not pass numpy.dtype object"
  - text: Could not convert
    exception: ArrowInvalid$
    frame: datasets/
    sample:
      frames: datasets/arrow_writer.py:write_batch
      raises: "pyarrow.lib.ArrowInvalid: Could not convert 'cat' with type str: tried to convert to int64"
  - text: Failed to parse string
    exception: ArrowInvalid$
    sample:
      frames: datasets/table.py:array_cast
      raises: "pyarrow.lib.ArrowInvalid: Failed to parse string: 'cat' as a scalar of type int64"
  - text: Unsupported cast from
    exception: Arrow\w+$
    sample: >-
      pyarrow.lib.ArrowNotImplementedError: Unsupported cast from list<item: int64> to int64 using function cast_int64
  - text: doesn't exist
    pattern: "ValueError: Column '.{1,80}' doesn't exist"
    sample: "ValueError: Column 'text' doesn't exist."
values:
  - Column \d+ named (?P<column>\w+)
  - Column\((?P<column>[\w/]+)\) changed
  - Column (?P<column>\w+) not in
explains: [dataset-generation-failed]
summary: the dataset's columns or their types are not the expected ones[[ (column `{column}`)]]
why: >
  Arrow gives each column one type, inferred from the first rows. A later row or file with another type, with other
  fields or with a column of another length does not fit, nor does code that names a column that is not there.
steps:
  - Load the files one at a time and compare `dataset.features`. Give each field one name and type in every record.
  - State the types with `features=Features(TYPES)`, above all for fields that start out null or empty.
  - If a batched `map` changes the number of rows, pass `remove_columns=dataset.column_names`.
references:
  - https://github.com/huggingface/datasets/blob/main/src/datasets/table.py
  - https://github.com/huggingface/datasets/blob/main/src/datasets/exceptions.py
example: {origin: synthetic, cites: cast array of type, lookalike: uncaught-exception}
