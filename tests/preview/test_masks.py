import json

import pytest

import catgen
from catgen.model.facts import Facts
from catgen.preview.cells import CellMaker
from catgen.sensitive.masking import mask_facts
from catgen.sensitive.search import MASK, masked, occurrences


def masked_facts(*rows, **facts):
    cells = [CellMaker().row(row) for row in rows]
    once = mask_facts(Facts(path="data/a", kind="jsonl", sample_rows=cells, **facts), personal=True)
    assert mask_facts(once, personal=True) == once
    return once


def shown(value, name="x"):
    return masked_facts({name: value}).sample_rows[0][name]


# Put together here, so that secret scanners do not take this file for a leak.
@pytest.mark.parametrize(
    ("before", "secret"),
    [
        ("id ", "AKIA" + "Q7" * 8),
        ("", "ghp_" + "a1" * 18),
        ("use ", "hf_" + "xY" * 17),
        ("", "sk-proj-" + "Ab3" * 10),
        ("postgres://ana:", "s3cret-word"),
        ('{"password": "', "hunter2!"),
        ("AWS_SECRET_ACCESS_KEY=", "wJalr/K7MDENG" * 3),
        ("Authorization: Bearer ", "abc123" * 4),
        ("https://a.example/x?sv=1&sig=", "Zm9v" * 6),
        ("", "eyJ" + "hbGciOiJI" + ".eyJ" + "zdWIiOiIx" + ".c2ln"),
        ("", "-----BEGIN RSA " + "PRIVATE KEY-----\nMIIEow"),
    ],
)
def test_credentials_are_masked_even_where_the_cut_falls(before, secret):
    after = "@db" if "://ana" in before else ""
    assert shown(before + secret + after) == before + MASK + after
    cut = shown(" " * (493 - len(before)) + before + secret + after + " " * 600)
    assert secret[:4] not in cut.replace(before, "")


@pytest.mark.parametrize(
    ("type", "before", "value"),
    [
        ("email", "write to ", "ana.o'neil+lab@mail.example.co.uk"),
        ("email", "请发送到", "li@example.cn"),
        ("email", "line\\n", "jörg@example.de"),
        ("phone", "", "+44 20 7946 0958"),
        ("phone", "", "+14155550123"),
        ("phone", "", "+49 (0)30 901820"),
        ("phone", "on ", "(415) 555-0123"),
        ("phone", "", "415.555.0123"),
        ("phone", "", "1-800-555-0123"),
        ("phone", "Tel: ", "020 7946 0958"),
        ("phone", "call me at ", "4155550123"),
        ("phone", "电话：", "13800138000"),
        ("card", "paid with ", "4111 1111 1111 1111"),
        ("card", "paid with ", "5555555555554444"),
        ("card", "", "3782-822463-10005"),
        ("iban", "", "DE89 3704 0044 0532 0130 00"),
        ("iban", "to ", "GB82WEST12345698765432"),
        ("national_id", "", "123-45-6789"),
        ("national_id", "my SSN is ", "123456789"),
        ("national_id", "", "AB 12 34 56 C"),
        ("national_id", "", "11010519491231002X"),
        ("national_id", "", "390.533.447-05"),
        ("national_id", "Passport no. ", "X1234567"),
        ("credential", "password = ", "hunter2abc"),
    ],
)
def test_a_sensitive_value_is_found_exactly(type, before, value):
    text = f"{before}{value}, AND so on."
    assert occurrences(text) == [(len(before), len(before + value), type)]
    assert masked(text, occurrences(text)) == f"{before}{MASK}, AND so on."
    assert shown(" " * (495 - len(before)) + text + " " * 99).strip() == f"{before}…".strip()


@pytest.mark.parametrize(
    "text",
    [
        "secret = random.randint(1, 100)",
        "The secret: happiness!",
        "The secret: patience and time.",
        "secret = 1000000",
        'api_key = os.environ["KEY2"]; password = self.password2; passwd = new_password1',
        'password: "${DB_PASSWORD}" at postgres://ana:${PW}@db',
        "Forgot your password? Reset it.",
        "task-specific-learning-rates-help",
        "9974559186dba07e 550e8400-e29b-41d4-a716-446655440000",
        "y = x@self.weight; icon@2x.png; lodash@4.17.21; git@github.com:a/b.git; sd_IN@devanagari.UTF-8",
        "import pytest\n@pytest.fixture",
        "x\\n@pytest.mark",
        "2024-01-05 12:30:45+01:00, 1704457845, 1704457845123, 1704457845123456, 05.01.2024, 1990-2000",
        "ISBN 978-3-16-148410-0, 0-306-40615-2, 9783161484100, doi:10.1000/555-123-4567",
        "+37.7749295, -122.4194155; +48.85836 +2.29448; 0.4111111111111111",
        "192.168.100.1000 and 255.255.255.0, v1.234.567.8901",
        "+4294967296, +1 000 000 000, 12+3456789012, 200 300 4000",
        "4111 1111 1111 1112, order 4111111111111111, https://example.org/4111111111111111",
        "DE89 3704 0044 0532 0130 01, 000-12-3456, 390.533.447-06, 110105194912310021",
        "The phone 2024-01-05 model costs 1299999",
    ],
)
def test_ordinary_text_is_not_masked(text):
    assert occurrences(text) == []


@pytest.mark.parametrize(
    "name", ["API Key", "dbPassword", "api_keys", "DB_PASSWD", "clientsecret", "X-Auth-Token", "password_hash", "pwd"]
)
@pytest.mark.parametrize("value", ["abc", 987654321, 1.5, ["abc"], {"a": "abc"}, b"\x00\xff"])
def test_a_credential_column_is_masked_whatever_it_holds(name, value):
    assert shown(value, name) == MASK
    assert shown([{name: value}]) == [{name: MASK}]


@pytest.mark.parametrize(
    ("name", "value", "is_masked"),
    [
        ("Phone Number", 4155550123, True),
        ("phones", "0612345678", True),
        ("ssn", "123456789", True),
        ("card_number", 1234567812345678, True),
        ("phone", "ah", False),
        ("microphone", 4155550123, False),
        ("user_id", 4111111111111111, False),
        ("id", "123-45-6789", False),
        ("id", "ana@example.org", True),
        ("token", "the", False),
        ("has_password", True, False),
        ("password_length", 12, False),
        ("secretary", "Ana", False),
        ("password", None, False),
    ],
)
def test_a_fields_name_settles_what_a_bare_value_is(name, value, is_masked):
    assert shown(value, name) == (MASK if is_masked else value)


def test_a_number_that_passes_luhns_check_by_chance_stays():
    numbers = [4111111111111111 + step for step in range(4)]
    assert masked_facts(*({"n": each} for each in numbers)).masked == []
    assert masked_facts({"n": numbers[0]}, {"n": 5555555555554444}).sample_rows == [{"n": MASK}] * 2


def test_masked_names_stay_apart_and_leave_every_mention():
    names = ["ana@example.org", "bo@example.org"]
    facts = masked_facts(
        {"votes": dict.fromkeys(names, 1)},
        fields=[{"name": "votes", "type": "struct", "fields": [{"name": name, "type": "int"} for name in names]}],
        parts=[{"name": "a", "fields": names}],
        problems=[{"code": "schema-drift", "message": f"differs in: {names[0]}"}],
        details={"records_under": names[:1]},
        load={"code": f'table["{names[1]}"]'},
    )
    assert "@" not in facts.model_dump_json()
    assert facts.sample_rows == [{"votes": {MASK: 1, f"{MASK} 2": 1}}]


def test_decoded_tokens_lose_their_ids_and_a_readme_keeps_its_authors():
    tokens = [{"length": 2, "ids": [1, 2], "text": text} for text in ("to ana@example.org", "to nobody")]
    facts = masked_facts(sample_tokens=tokens, readme="By ana@example.org. password=hunter2abc")
    assert [(each.text, each.ids) for each in facts.sample_tokens] == [(f"to {MASK}", []), ("to nobody", [1, 2])]
    assert (facts.readme, facts.masked) == (f"By ana@example.org. password={MASK}", ["credential", "email"])


def test_statistics_give_no_masked_value_away(tmp_path):
    lines = [f"ana@example.org,41555501{n:02},9876543{n:02},{n}" for n in range(12)]
    (tmp_path / "a.csv").write_text("\n".join(["sender,phone,password,n", *lines, ""]))
    facts = catgen.inspect(tmp_path)
    assert not [
        text for text in ("example.org", "41555501", "9876543", "4.15", "9.87") if text in facts.model_dump_json()
    ]
    assert (facts.masked, facts.fields[3].stats.max) == (["credential", "email", "phone"], 11)


def test_the_setting_takes_effect_both_ways_and_the_page_says_what_was_masked(lab):
    lab.write("mail/a.jsonl", json.dumps({"text": "from ana@example.org", "api_key": "abc"}) + "\n")
    lab.dataset("fish")
    lab.crawl()
    assert lab.files_with("ana@example.org") == []
    lab.settings("mask_personal_data: false")
    lab.crawl()
    assert lab.get("mail").sample_rows == [{"text": "from ana@example.org", "api_key": MASK}]
    lab.settings()
    lab.run("render")
    (page,) = [name for name in lab.files_with("masked by catgen") if name.endswith(".html")]
    assert "credentials, e-mail addresses" in open(page, encoding="utf-8").read()  # noqa: SIM115
    assert lab.files_with("ana@example.org") == [str(lab.file("mail"))]
    assert "check --fix" in lab.run("check").out
    lab.run("check", "--fix")
    assert lab.files_with("ana@example.org") == []
