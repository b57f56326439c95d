title: A download failed, because the node could not reach the server
category: network
scope: job
confidence: medium
action: fix
match:
  - text: We couldn't connect to 'http
  - text: An error happened while trying to locate the file on the Hub
  - text: Connection error, and we cannot find the requested files
  - text: "ConnectionError: Couldn't reach"
  - text: Max retries exceeded with url
    exception: (ConnectionError|MaxRetryError|ConnectTimeout|ProxyError|SSLError)$
    unless: &other localhost|127\.0\.0\.1|0\.0\.0\.0|wandb|sentry
  - text: Read timed out
    exception: (ReadTimeout|ReadTimeoutError|ConnectionError)$
    pattern: HTTPSConnectionPool
    unless: *other
  - text: urlopen error
    exception: URLError$
    pattern: Errno (-2|-3|101|104|110|113)\b|timed out|CERTIFICATE_VERIFY_FAILED|Tunnel connection failed
  - text: Could not connect to the endpoint URL
    exception: EndpointConnectionError$
  - exception: (ConnectError|ConnectTimeout|ReadTimeout|ChunkedEncodingError|ConnectionResetError|gaierror)$
    frame: huggingface_hub/|torch/hub\.py
values:
  - (host='|https://)(?P<server>\w[\w.-]+)
summary: "a download[[ from {server}]] failed: the node could not reach the server"
why: >
  Compute nodes often have no way to the internet, or only through a proxy, and the file is not in the local cache. A
  mistyped local path is also taken for a name to download.
steps:
  - >-
    Download models and data beforehand to a shared folder (`HF_HOME`, `TORCH_HOME`), and run with `HF_HUB_OFFLINE=1`.
  - Try `curl -I https://{server}` on a compute node. If the site has a proxy, export `HTTPS_PROXY` in the job.
  - If a local folder was meant, check that it exists on every node.
references:
  - https://github.com/huggingface/transformers/issues/10067
example: {origin: synthetic, cites: "couldn't connect", lookalike: finished}
