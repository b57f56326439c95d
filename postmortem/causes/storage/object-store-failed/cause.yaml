title: A request to an object store failed
category: storage
confidence: medium
action: investigate
match:
  - text: when calling the
    exception: .
    pattern: when calling the (\w*Objects?(V2)?|\w*MultipartUpload|UploadPart|HeadBucket) operation
  - exception: (S3UploadFailedError|S3Exception|S3Error|RetriesExceededError)$|^(gcsfs|google\.resumable_media)\.
  - exception: ^(botocore|aiobotocore)\.exceptions\.
    frame: s3fs/|s3transfer/|boto3/s3/|botocore/response
  - exception: ^(google\.api_core|azure\.core)\.exceptions\.
    frame: google/cloud/storage/|azure/storage/
  - text: AWS Error
    exception: .
    pattern: AWS Error \w+.* during \w+ operation
  - text: Please reduce your request rate
    exception: .
values:
  - error occurred \((?P<code>\w+)\)
summary: "{who} failed to read or write an object store[[ ({code})]]"
why: >
  The store refused the request or did not answer. Temporary credentials expire during long jobs, and many ranks at once
  can exceed the request rate.
steps:
  - Try the same object from the node with the job's credentials, for example with `aws s3 ls`.
  - >-
    For `ExpiredToken` or `AccessDenied`, use credentials that refresh themselves, such as an instance role, and check
    the bucket's policy.
  - >-
    For `SlowDown` and timeouts, retry with back-off (`AWS_RETRY_MODE=adaptive`, `AWS_MAX_ATTEMPTS=10`), and transfer
    from fewer ranks at once.
references:
  - https://github.com/NovaSky-AI/SkyRL/pull/382
  - https://github.com/sillsdev/silnlp/issues/565
example: {origin: synthetic, ranks: [1], cites: ExpiredToken, lookalike: finished}
