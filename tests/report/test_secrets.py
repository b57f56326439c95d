import base64
import json
import random
import re
from string import ascii_letters, ascii_lowercase, ascii_uppercase, digits

import pytest
from detect_secrets.core.plugins.util import get_mapping_from_secret_type_to_class

from postmortem import analyze_text
from postmortem.report.privacy.secrets import MASK, without_secrets
from tests.nccl_job import traceback

KEY = "9f3c1a7be04d52e86b17c9d0a4f5e2b38c6d7a10"
TOKEN = "kQ7xZp2LmW9vRt4YhB6nCs1JdF8gUe3AoT5i"
PASSWORD = "tangerine-Walrus"

FORMS = [
    *(
        f"{prefix}{TOKEN}"
        for prefix in ("hf_", "sk-", "sk-ant-api03-", "ghp_", "glpat-", "nvapi-", "wandb_v1_", "gsk_")
    ),
    f"WANDB_API_KEY={KEY}",
    f"export WANDB_KEY='{KEY}'",
    f"AWS_SECRET_ACCESS_KEY: {TOKEN}",
    f"MY_SERVICE_TOKEN={TOKEN}",
    f"PGPASSWORD={PASSWORD} psql",
    f"DB_PASS={PASSWORD}",
    f"--api-key {KEY}",
    f"--wandb_key={KEY}",
    f"--key {KEY} --lr 3",
    f"--password {PASSWORD} --lr 3",
    f"+logger.wandb.key={KEY}",
    f"['train.py', '--wandb_key', '{KEY}']",
    f'["--db-password", "{PASSWORD}"]',
    f"('--hf_token', '{TOKEN}')",
    f"wandb.login(key='{KEY}')",
    f'login("{TOKEN}")',
    f'os.environ["COMET_API_KEY"] = "{TOKEN}"',
    f"os.environ.setdefault('DB_PASSWORD', '{PASSWORD}')",
    f"connect(user='a', password='{PASSWORD} and more')",
    f"Namespace(lr=3, use_auth_token='{TOKEN}')",
    f"api_key=SecretStr('{TOKEN}')",
    f'api_key: str = "{TOKEN}"',
    f"api_key=b'{TOKEN}'",
    f"{{b'password': b'{PASSWORD}'}}",
    f"'token': '{TOKEN}'",
    f"password: {PASSWORD}",
    json.dumps(json.dumps({"api_key": KEY})),
    json.dumps(json.dumps(json.dumps({"password": PASSWORD}))),
    f"wandb_api_key ................ {KEY}",
    f"Invalid API key {KEY}",
    f"Incorrect API key provided: {TOKEN}.",
    f"run(sk='{TOKEN}') -k {TOKEN}",
    f'{{"name": "DB_PASSWORD", "value": "{PASSWORD}"}}',
    f"mysql -u root -p{PASSWORD} runs",
    f"echo {PASSWORD} | docker login -u me --password-stdin",
    f"密码：{PASSWORD}",
    f"Cookie: sessionid={KEY}; lang=en",
    f"https://conda.anaconda.org/t/{KEY}/acme/linux-64",
    f"requests.get(url, auth=('me', '{PASSWORD}'))",
    f"wandb login --relogin {KEY}",
    f"sshpass -p {PASSWORD} ssh gpu01",
    f"docker login -u me -p {PASSWORD} nvcr.io",
    f"curl -s -u me:{PASSWORD} localhost",
    f"Authorization: Bearer {TOKEN}",
    f"{{'Authorization': 'Token {KEY}'}}",
    f"-H 'X-Api-Key: {TOKEN}'",
    f"Authorization: Basic {TOKEN}==",
    f"https://me:{TOKEN}@example.org/repo.git",
    f"postgresql://me:p@{PASSWORD}@db:5432/runs",
    f"redis://:{PASSWORD}@db:6379",
    f"https://{KEY}@example.org/1",
    f"https://example.org/a?X-Amz-Signature={KEY}&b=1",
    f"https://example.org/a?sv=1&sig={TOKEN}%3D",
    f"https://example.org/send?access_token={KEY}",
    f"http://localhost:8888/?token={KEY}",
    f"AccountName=a;AccountKey={TOKEN}==;",
    f"https://hooks.slack.com/services/T01/B02/{TOKEN}",
    f"Max retries exceeded with url: /services/T01ABCDEFG/B02ABCDEFG/{TOKEN}",
    f"https://discord.com/api/webhooks/123456/{TOKEN}",
    f"https://open.feishu.cn/open-apis/bot/v2/hook/{KEY}",
    f"https://api.telegram.org/bot123456789:{TOKEN}/sendMessage",
    f"'-----BEGIN PRIVATE KEY-----\\n{TOKEN}{KEY}\\n{TOKEN[::-1]}\\n-----END PRIVATE KEY-----'",
    "x " * 80 + f" hf_{TOKEN}",
    "x " * 85 + f" password={PASSWORD}",
]


@pytest.mark.parametrize("leak", FORMS)
def test_secret_is_masked_in_every_report(leak):
    report = analyze_text(traceback(f"ValueError: refused {leak}")).model_dump_json()
    parts = (KEY[:8], KEY[-8:], TOKEN[:8], TOKEN[-8:], TOKEN[::-1][:8], *PASSWORD.split("-"))
    assert [part for part in parts if part in report] == []
    assert MASK in report


@pytest.mark.parametrize(
    "words",
    [
        "eos_token='<|endoftext|>' and max_tokens=131072, unexpected token: 'weights'",
        "signature: forward(x)",
        "Invalid signature=(self, input_ids, attention_mask=None)",
        "Missing key: model.layers.31.self_attn.q_proj.weight",
        "Unexpected key 'Qwen2ForCausalLM' and key=encoder_block12_layernorm1",
        "wait timeout after 600000ms, keys: /default_pg/0//cuda//0",
        "--sort_key length --pad_token PAD --label-key class_id2",
        "wandb.login(key=args.wandb_key)",
        "login(token=os.environ['HF_TOKEN'])",
        'headers = {"Authorization": f"Bearer {token}"}',
        'os.environ["AWS_ACCESS_KEY_ID"] = aws_access_key_id',
        "from torch._C import DispatchKey, DispatchKeySet; cuTexRefGetMipmapLevelClamp",
        "Unhandled exception: N3c1016DistBackendErrorE",
        "connect(password=password, api_key=api_key)",
        "hub_token=<HUB_TOKEN>, api_key=None, use_auth_token=True, HF_TOKEN=$HF_TOKEN",
        "api_key: must be 40 characters long, yours was 86",
        "missing fields ['password', 'username']",
        "PWD=/srv/app GOOGLE_APPLICATION_CREDENTIALS=/srv/app/key.json",
        "Run `wandb login` first, or wandb login --relogin to force it",
        "Basic authentication failed, and Bearer tokens expire",
        "undefined symbol: _ZN3c104cuda20CUDACachingAllocator9allocatorE1234567890ABCDEFGHabcdefgh",
        f"commit {KEY} of runs/sk-learn-baseline-on-all-folds",
        "/srv/Megatron/Models/Llama3/checkpoints/iter0001000/mp/rank00/distrib/optim/part",
        "forward pass: 123456.5 ms, backward_pass=0.53, tokens_per_second=48211123456789",
    ],
)
def test_words_about_secrets_stay(words):
    assert without_secrets(words) == words


def test_secret_is_masked_also_where_it_stands_alone():
    log = f"+ export SMTP_PASSWORD={PASSWORD}\n" + traceback(f"ValueError: cannot log in with {PASSWORD}")
    assert analyze_text(log).verdict.summary.count(MASK) == 1


@pytest.mark.parametrize("size", [119, 1190, 1218])
@pytest.mark.parametrize("prefix", ["", "[rank3]: "])
def test_no_line_of_a_private_key_is_quoted(size, prefix):
    """The lines before a citation may begin in its middle."""
    body = re.findall(".{1,64}", base64.b64encode(random.Random(size).randbytes(size)).decode())
    lines = ["-----BEGIN RSA PRIVATE KEY-----", *body, "-----END RSA PRIVATE KEY-----", "Segmentation fault"]
    report = analyze_text("".join(f"{prefix}{line}\n" for line in lines)).model_dump_json()
    assert "END RSA" in report
    assert [line for line in body if line in report] == []


def drawn(form):
    """`{A20}` stands for 20 random letters and digits; with U, L or H, capitals, small letters or hex."""
    signs = {
        "A": ascii_letters + digits,
        "U": ascii_uppercase + digits,
        "L": ascii_lowercase + digits,
        "H": "0123456789abcdef",
    }
    draw = random.Random(form)
    return re.sub(r"{([AULH])(\d+)}", lambda slot: "".join(draw.choices(signs[slot[1]], k=int(slot[2]))), form)


FORMS_BY_DETECTOR = {
    "AWS Access Key": ["AKIA{U16}", "ASIA{U16}", "aws_secret_access_key='{A40}'"],
    "Artifactory Credentials": ["AKCp{A69}", "password=AP6{A24}"],
    "Azure Storage Account access key": ["AccountKey={A86}=="],
    "Basic Auth Credentials": ["ftp://me:{A9}@example.org"],
    "Cloudant Credentials": ["cloudant_pw = '{H64}'", "https://me:{H64}@me.cloudant.com"],
    "Discord Bot Token": ["M{A23}.{A6}.{A27}"],
    "GitHub Token": ["ghp_{A36}", "ghs_{A36}"],
    "GitLab Token": ["glpat-{A20}", "glrt-{A20}", "GR1348941{A20}", "glptt-{H40}", "gloas-{H64}"],
    "IBM COS HMAC Credentials": ["secret_access_key: {H48}"],
    "IBM Cloud IAM Key": ["ibm_cloud_iam_api_key = {A44}"],
    "JSON Web Token": ["eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiJhIn0.{A43}"],
    "Mailchimp Access Key": ["{H32}-us12"],
    "NPM tokens": ["//registry.example.org/:_authToken=npm_{A36}"],
    "OpenAI Token": ["sk-{A20}T3BlbkFJ{A20}", "sk-proj-{A20}T3BlbkFJ{A20}"],
    "PyPI Token": ["pypi-AgEIcHlwaS5vcmc{A80}"],
    "Secret Keyword": ["db_pass = '{A9}'", "'client_secret': '{A9}'", 'priv_key = "{A9}"', "passwd: '{A9}'"],
    "SendGrid API Key": ["SG.{A22}.{A43}"],
    "Slack Token": ["xoxb-1234-5678-{L24}", "https://hooks.slack.com/services/T{U8}/B{U8}/{A24}"],
    "SoftLayer Credentials": ["softlayer_api_key={L64}"],
    "Square OAuth Secret": ["sq0csp-{A43}"],
    "Stripe Access Key": ["sk_live_{A24}"],
    "Telegram Bot Token": ["1234567890:{A35}"],
    "Twilio API Key": ["SK{H32}"],
}
OTHERWISE = {"Public IP (ipv4)", "Private Key", "Base64 High Entropy String", "Hex High Entropy String"}
"""An address is redacted. Of a key it finds only the heading, and entropy alone would take each commit's hash."""
DETECTORS = get_mapping_from_secret_type_to_class()


@pytest.mark.parametrize("name", sorted(DETECTORS.keys() - OTHERWISE))
def test_what_detect_secrets_finds_is_masked(name):
    for line in map(drawn, FORMS_BY_DETECTOR[name]):
        found = set(DETECTORS[name]().analyze_string(line))
        assert found, line
        assert [secret for secret in found if secret.strip() in without_secrets(line)] == []
