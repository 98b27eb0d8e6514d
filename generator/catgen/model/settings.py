"""The keys of `catgen.yml`."""

import posixpath
import re
from typing import Annotated, Any, Literal, get_args

from pydantic import BeforeValidator, Field, ValidationInfo, field_validator, model_validator

from catgen.model.finding import FindingKind
from catgen.model.lenient import Flag, Line, Lines, Size, Typed, Words, listed, suggest
from catgen.model.people import Defaults, People
from catgen.regexes import lazy_regex

_URL = lazy_regex(r"(?P<scheme>[A-Za-z][A-Za-z0-9+.-]*)://(?P<rest>.*)", re.DOTALL)
_NOT_IN_NAME = lazy_regex(r'[\x00-\x1f/\\:*?"<>|\ud800-\udfff]')
_NAME_BYTES = 200
_MOST_STARS = 3
_FORBIDDABLE = (*get_args(FindingKind), "credential", "email", "phone", "card", "iban", "national_id")


def tidy_path(path: str) -> str:
    """One spelling of a path or URL: no `./`, no `a/..`, no doubled or trailing slash."""
    found = _URL.fullmatch(path)
    if not found:
        return re.sub("^//", "/", posixpath.normpath(path))
    scheme = found["scheme"].lower()
    return tidy_path(found["rest"]) if scheme == "file" else f"{scheme}://{posixpath.normpath(found['rest'])}"


def default_root_name(path: str) -> str:
    """The last folder as it is written. What `.` is called differs from clone to clone, so its name is fixed."""
    last = tidy_path(path).rpartition("/")[2]
    name = {".": "project", "..": "parent", "~": "home"}.get(last, last)
    return _NOT_IN_NAME.sub("-", name).strip("._ ")[: _NAME_BYTES // 4] or "root"


def _without_credentials(url: str) -> str:
    found = _URL.fullmatch(url)
    if found and found["scheme"].lower() != "file":
        user = found["rest"].partition("/")[0].rpartition("@")[0]
        container = found["scheme"].lower() in ("abfs", "abfss") and ":" not in user
        if (user and not container) or re.match(r"[^/:]*:(?![0-9]+/).*@|.*\?.*=", found["rest"]):
            raise ValueError(
                "the address holds credentials or a query, which descriptors would publish; "
                "give credentials in the environment, and `endpoint` and `region` as keys of the root"
            )
    return url


class Root(Typed):
    """A folder or bucket prefix to crawl."""

    path: Line
    """A folder or a bucket's URL. A relative path is relative to the project, and `~` is the home folder."""
    name: Line = ""
    """Its folder in `catalog/`. Defaults to the last folder of the path."""
    endpoint: Line | None = None
    """The address of an object store other than the provider's own."""
    region: Line | None = None
    """The bucket's region."""
    addressing: Literal["path", "virtual"] | None = None
    """Whether an S3 endpoint wants the bucket in the URL's path, or in its host name."""
    list_depth: Annotated[int, Field(ge=0)] = 0
    """List a bucket's folders this many levels down one by one, in parallel, rather than all its keys at once."""

    @model_validator(mode="before")
    @classmethod
    def _named(cls, values: Any) -> Any:
        values = {"path": values} if isinstance(values, str) else values
        if isinstance(values, dict) and isinstance(values.get("path"), str) and not values.get("name"):
            return values | {"name": default_root_name(values["path"])}
        return values

    @field_validator("path")
    @classmethod
    def _tidy(cls, path: str) -> str:
        if not path or "\0" in path or re.search("://[/.]*$", path):
            raise ValueError("this is not a path; name a folder, or a bucket as in s3://bucket/prefix")
        return tidy_path(_without_credentials(path))

    @field_validator("endpoint")
    @classmethod
    def _public(cls, endpoint: str) -> str:
        _without_credentials(endpoint if "://" in endpoint else f"https://{endpoint}")
        return endpoint

    @field_validator("name")
    @classmethod
    def _a_folder(cls, name: str) -> str:
        if not name or name[0] in "._" or _NOT_IN_NAME.search(name) or len(name.encode()) > _NAME_BYTES:
            raise ValueError(f"{name[:80]!r} cannot name a folder in catalog/; use letters, digits and dashes")
        return name


class Rule(Defaults):
    """Defaults for people's keys, for each dataset whose path matches."""

    match: Line
    """A glob for the dataset's whole path, such as `**/medical/**`."""


class Policy(Typed):
    """What `catgen check` demands of descriptors."""

    required: Words = []
    """People's keys that every dataset must have. `profile` asks for a current profile."""
    allowed_tags: Words | None = None
    """The only tags that descriptors and rules may use."""
    forbidden: Words = []
    """What no profile may find: `benchmark`, `leak`, `overlap`, `personal-data`, or one type of it, such as `email`."""
    exempt: Lines = []
    """Globs for the paths of datasets that need no profile and may hold what is forbidden."""

    @property
    def requires_profile(self) -> bool:
        return "profile" in self.required

    @field_validator("forbidden")
    @classmethod
    def _findings(cls, names: list[str]) -> list[str]:
        for name in names:
            if name not in _FORBIDDABLE:
                remedy = suggest(name, _FORBIDDABLE, f"choose from {', '.join(_FORBIDDABLE)}")
                raise ValueError(f"{name[:80]!r} is nothing that a profile finds; {remedy}")
        return names

    @field_validator("required")
    @classmethod
    def _known(cls, keys: list[str]) -> list[str]:
        known = [*People.model_fields, "profile"]
        for key in keys:
            if key not in known and not key.startswith("extra."):
                remedy = suggest(key, known, f"write `extra.{key}` for a key of your own")
                raise ValueError(f"{key!r} is not one of people's keys; {remedy}")
        return keys


class ProfileSettings(Typed):
    """What `catgen profile` does."""

    tokenizer: Line | None = None
    """A name under `tokenizers`. Without one, no tokens are counted."""
    budget: Annotated[Size, Field(gt=0)] = 10**10
    """The bytes read a dataset. Beyond that, the profile is an estimate."""


class Conventions(Typed):
    """The lab's own names for things. Each is one name, in which `*` and `?` are wildcards and case is ignored."""

    split_words: Words = []
    """Words for splits, like `train`. They take no wildcards."""
    shard_folders: Words = []
    """Folders that are numbered pieces of their parent, like `chunk3`."""
    content_folders: Words = []
    """Folders that hold their parent's data, like `images`."""
    annotation_folders: Words = []
    """Folders that describe their parent's data, like `metadata`."""
    data_folders: Words = []
    """Folders in which a code repository keeps datasets, like `data`."""
    skipped_folders: Words = []
    """Folders in which no dataset is sought, like `wandb`."""
    side_files: Words = []
    """Files that only accompany data, like `stats.json`."""

    @field_validator("*")
    @classmethod
    def _names(cls, names: list[str], info: ValidationInfo) -> list[str]:
        for name in names:
            if info.field_name == "split_words" and not name.isalnum():
                raise ValueError(f"{name[:80]!r} is not one word; use only letters and digits")
            if "/" in name:
                raise ValueError(f"{name[:80]!r} is a path; give one name, or put the path under `exclude`")
            if re.search(r"[][\\|^$]", name) or name.count("*") > _MOST_STARS:
                raise ValueError(f"{name[:80]!r} is no simple pattern; use only `?` and up to {_MOST_STARS} of `*`")
            if not name.strip("*?"):
                raise ValueError(f"{name[:80]!r} would match any name; add the letters that yours share")
        return names

    @property
    def pairs(self) -> tuple[tuple[str, str], ...]:
        """Each name with its key."""
        return tuple((key, name) for key, names in self for name in names)


class Slurm(Typed):
    """A Dask cluster to start through dask-jobqueue."""

    jobs: Annotated[int, Field(gt=0)] = 4
    """How many Slurm jobs to submit."""
    cores: Annotated[int, Field(gt=0)] = 8
    """Cores for each job."""
    memory: Line = "16 GB"
    """Memory for each job."""
    walltime: Line = "04:00:00"
    """The time limit of each job."""
    queue: Line | None = None
    """The partition."""
    account: Line | None = None
    """The account to charge."""
    options: dict[str, Any] = {}
    """Further arguments of `dask_jobqueue.SLURMCluster`."""


class Settings(Typed):
    """The settings of a catgen project."""

    roots: Annotated[list[Root], BeforeValidator(listed, json_schema_input_type=list[str | Root] | str | Root)] = []
    """The folders and bucket prefixes to crawl."""
    exclude: Lines = []
    """Globs for the paths to leave out."""
    conventions: Conventions = Conventions()
    """The lab's own names for splits, shards and other folders."""
    scan_budget: Size = 10**9
    """The bytes read a dataset to count it. Beyond that, the count is an estimate."""
    tokenizers: dict[str, Line] = {}
    """The only tokenizers that are ever loaded: a name, and its Hub name or `tokenizer.json`."""
    mask_personal_data: Flag = True
    """Mask e-mail addresses and phone, card, IBAN and national id numbers in sample rows. Credentials always are."""
    rules: Annotated[list[Rule], BeforeValidator(listed, json_schema_input_type=list[Rule] | Rule)] = []
    """Defaults for people's keys, by path."""
    policy: Policy = Policy()
    """What `catgen check` demands of descriptors."""
    profile: ProfileSettings = ProfileSettings()
    """What `catgen profile` does."""
    slurm: Slurm | None = None
    """A Dask cluster to start for each crawl."""

    @field_validator("profile")
    @classmethod
    def _listed(cls, profile: ProfileSettings, info: ValidationInfo) -> ProfileSettings:
        name, listed = profile.tokenizer, info.data.get("tokenizers")
        if name and listed is not None and name not in listed:
            remedy = suggest(name, listed, f"list it there, as in `tokenizers: {{{name}: HUB_NAME_OR_FILE}}`")
            raise ValueError(f"the tokenizer {name[:80]!r} is not under `tokenizers`; {remedy}")
        return profile
