"""What a folder is to its dataset, and whether it is searched at all, by its name."""

from catgen.conventions.rules.base import NameRules

SPLIT_FOLDER = NameRules(
    "split folder",
    (
        "split",
        r"(?:<content word>[-_=]?)?(?P<name><split word>(?:[-_.]<split variant>(?:[-_.]\d{1,3})?)*)"
        r"(?:[-_.]?\d+|(?:[-_.]| +)?(?:<content word>))?",
        "train2017",
    ),
)
TRAINING_FOLDER = NameRules("training folder", ("training", "train", "train"), exact_case=True)
"""Beside scripts or weights, it shows that the folder keeps data."""
SHARD_FOLDER = NameRules(
    "shard folder",
    ("number, date or time", r"\d[\d_.:tz -]*", "2024-01-05"),
    (
        "numbered shard",
        r"(?:(?:<shard word>|<worker word>|group|fold|(?:global|local)[-_]shard)[-_.]?\d+(?:[-_]of[-_]\d+)?[-_.]?)+",
        "rank_0",
    ),
    ("numbered shard", r"\d+[-_]of[-_]\d+", "1_of_4"),
    ("batch of media", r"(?:images|imgs|videos|audio|clips|wavs)[-_]?(?:0\d+|(?:part|batch)[-_]?\d+)", "images_001"),
    ("partition", r"[^=]+=.*", "lang=de"),
    ("hash prefix", r"(?=[a-f]*\d)[0-9a-f]{2}", "a3"),
)
LETTER_COUNTER = NameRules(
    "letter counter", ("upper case", "[A-Z]{2,3}", "AB"), ("lower case", "[a-z]{2,3}", "ab"), exact_case=True
)
"""Shards numbered with letters. Only the siblings tell them from codes of countries or languages."""
FOLD_FOLDER = NameRules("fold folder", ("cross-validation fold", r"(?:fold|cv)[-_]?\d+", "fold_0"))
CONTENT_FOLDER = NameRules(
    "content folder",
    ("data", "data|raw|shards|chunks|parts|files|splits|segments", "data"),
    ("pictures", "images?|imgs?|jpegimages|jpe?g|png|photos|pictures|pics|frames|rgb|<camera word>", "JPEGImages"),
    ("pictures", r"imagest[rs]|images[-_]?\d+x\d+", "imagesTr"),
    ("sounds or videos", "videos?|clips|wavs?|audios?|flac|mp3|mp4|recordings", "wavs"),
    ("features of speech", "fbank|mfcc", "fbank"),
    ("web crawl", "wet|warc|wat", "wet"),
)
RAW_FOLDER = NameRules("raw folder", ("raw", "raw", "raw"))
"""A content folder that still tells its tables from those beside it."""
MASK_FOLDER = NameRules(
    "mask folder",
    (
        "masks or labels",
        r"(?:.*[-_. ])?(?:masks?|segmentations?|segmentation(?:class|object)\w*|segmaps?|trimaps?|depths?|depth_?maps?"
        r"|disparity|normals|annotations?|annots?|labels?|labelst[rs]|labelids|gt|<ground truth word>|ground_?truths?"
        r"|thumbnails|thumbs)(?:[-_.]?(?:\d+(?:x\d+)?|<split word>|png|images?|detectron2|instance|semantic))*",
        "train_masks",
    ),
    ("segmentation", r"(?:panoptic|stuff)_.*|seg", "panoptic_val2017"),
)
NOTE_FOLDER = NameRules(
    "note folder",
    ("notes", "meta|metadata|qrels|imagesets|captions|transcripts|transcriptions|lists", "qrels"),
    ("scores of each row", "attributes", "attributes"),
)
FIRST_WORD = NameRules("first word", ("word", r"^(?:ground_truths?|[^-_. ]*)", "labels_v2"), anywhere=True)
CHILD_FOLDER = NameRules(
    "child folder",
    ("version", r"v(?:er|ersion)?[-_.]?\d+(?:[._]\d+)*[a-z]?|\d{1,2}(?:\.\d{1,3}){1,2}", "v1.1"),
    ("year", r"(?:19|20)\d\d", "2024"),
    ("hash", r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|(?!\d+$)(?:[0-9a-f]{16,}|[0-9a-f]{2})", "3f2a9c013f2a9c01"),
    (
        "subject",
        r"(?:id|speaker|spk|subject|sub|patient|person|episode|scene|seq|sequence|session|video|clip|case)"
        r"[-_]?\d+(?:[-_]\d+)?",
        "speaker_12",
    ),
    ("content", "sequences|rawframes|aac|dicoms?|documents", "sequences"),
    ("notes", r"n?folds|(?:.+[-_])?manifests", "sharded_manifests"),
    ("rendition", r"data[-_](?:(?!(?:19|20)\d\d$)[1-9]\d{1,3}(?:px|p|x\d+)?|large|small)", "data_512"),
    ("rendition", r"(?:wav|flac)[-_]?[1-9]\d{1,4}(?:k|khz)?(?:_\w+)?", "wav16k_trimmed"),
    ("possible notes", "calib|poses|velodyne|lidar|oxts|flow", "calib"),
    ("possible notes", r"txt|xml|json|yolo|questions|scenes|scene_?graphs|.+[-_](?:text|split)", "questions"),
)
"""Further roles in a parent folder. Each is a value of `FolderRole`."""
SERIAL_FOLDER = NameRules(
    "serial folder",
    ("serial number", r"[a-z]{1,4}[-_]?0\d{3,}", "PA000001"),
    ("name and serial number", r".+[-_](?:\d{3}|[01][0-8]\d\d|\d{5})", "BraTS20_Training_001"),
    ("DICOM's id of a study or series", r"\d+(?:\.\d+){4,}", "1.2.840.113654.2.55"),
)
"""A shard if it holds scans, or files of no known format. With pictures it may be a class, as `n01440764` is."""
LANGUAGE_FOLDER = NameRules(
    "language folder",
    ("language or pair", "<language word>(?:[-_](?:<language word>|[a-z]{2}))?", "pt-BR"),
    ("language and script", "[a-z]{2,3}[-_](?:latn|cyrl|arab|deva|han[st]|jpan|hang|grek|hebr|thai|beng)", "deu_Latn"),
)
"""Such siblings are one dataset if they have one schema."""
MEDIA_TREE = NameRules(
    "media tree", ("encoding", "jpegimages|jpe?g|png|<camera word>|(?:raw)?frames|clips|wavs?|flac|aac|mp[34]", "wav")
)
"""Content folders beneath which all media are one collection, however the folders between are named."""
ORIGINALS_FOLDER = NameRules(
    "originals folder", ("originals", r"orig(?:inals?)?(?:[-_](?:data|files))?|unprocessed", "original")
)
"""Beside split files, what they were made from."""
CLIP_FOLDER = NameRules("clip folder", ("one video's frames", r"(?:v|vid|video|clip)[-_](?P<rest>.+)", "v_Archery_g01"))
"""It is one only if the rest starts with its class, the name of its parent."""
BESIDE_LONE_SPLIT = NameRules(
    "beside lone split",
    ("more data", r"(?:unlabell?ed|unsup|extra|all|sample|processed|original).*", "unlabeled"),
    ("by-product", r"(?:old|backup|tmp|log|script|pred|infer|submission).*", "predictions"),
)
"""Folders beside which a lone `train` is still a split, and not a class."""

SKIPPED_FOLDER = NameRules(
    "skipped folder",
    ("environment", r"\.?venv|(?:site|dist)-packages|node_modules|.*\.(?:dist|egg)-info", "site-packages"),
    ("environment", r"\.?conda|(?:mini|ana)conda\d?|miniforge\d?|mambaforge", "miniconda3"),
    (
        "model checkpoint",
        r"models--.*|(?:checkpoint|ckpt)s?(?:[-_]?\d+)?|global_step_?\d+|iter_\d{7}",
        "checkpoint-500",
    ),
    ("logs", r"(?:(?:slurm|tb|lightning|tensorboard)[-_])?logs|wandb|mlruns|mlartifacts|tensorboard|multirun", "wandb"),
    ("code", r"spaces--.*", "spaces--org--demo"),
    ("temporary files", r"_?te?mp|_temporary|.*\.(?:tmp|temp)|trash", "tmp"),
    ("cache", r"index[-_](?:cache|mappings?)|.*dataset_indices", "index-cache"),
    ("hidden folder", r"\.(?!cache$).*", ".git"),
)
"""No data is sought in these. The role is the reason that the crawl reports."""
CACHE_PATH = NameRules(
    "cache path",
    ("program's cache", r"/\.cache/(?!huggingface$)[^/]+$", "ada/.cache/pip"),
    ("program's cache", r"/\.cache/huggingface/(?!hub$|datasets$|lerobot$)[^/]+$", "/.cache/huggingface/modules"),
    ("downloads", r"/(?:huggingface/datasets|tensorflow_datasets)/downloads$", "/tensorflow_datasets/downloads"),
    anywhere=True,
    exact_case=True,
)
"""Found in a path with a slash before it. Of all caches, only the Hub's and prepared datasets are data."""
TELLTALE_FOLDER = NameRules(
    "telltale folder",
    ("environment", "conda-meta", "conda-meta"),
    ("tests", "tests", "tests"),
    ("source", "src", "src"),
    ("unfinished job", "_temporary", "_temporary"),
    exact_case=True,
)
"""Folders that tell what their parent is."""
FOLDER_IN_DATASET = NameRules(
    "folder in dataset",
    ("unfinished", r"_temporary|.*\.(?:incomplete|inprogress)", "1.0.0.incomplete"),
    ("ignored", r"\..*|_[^=]*", "_logs"),
    exact_case=True,
)
PAPERWORK_FOLDER = NameRules(
    "paperwork folder",
    ("documents", "docs?|documentation|notes|papers?|slides|reports?|thesis|javadocs?|apidocs?|doxygen", "docs"),
    ("figures", "fig(?:ure)?s?|gfx|plots|assets|static|screenshots|(?:fav)?icons?|visuali[sz]ations?", "figures"),
    (
        "settings and scripts",
        "conf|(?:.*[-_])?configs?|h(?:yper)?params|settings|scripts|notebooks|templates",
        "configs",
    ),
)
"""A few pictures, text or JSON files in such a folder are no dataset."""
SOURCE_FOLDER = NameRules(
    "source folder",
    ("code", "src|lib|tools", "src"),
    ("tests", "tests?|testdata|fixtures", "fixtures"),
    ("examples", "examples?|demos?|samples?|images?|imgs?|media|resources", "demo"),
)
"""Beside scripts, small files in such a folder are no dataset."""
BY_PRODUCT_FOLDER = NameRules(
    "by-product folder",
    (
        "results",
        r"(?:.*[-_])?(?:results?|outputs?|predictions?|preds|generations|submissions?|leaderboards?)"
        r"|(?:results?|outputs?|predictions?)[-_].*|out|sample[-_]submission.*"
        r"|(?:model|sys(?:tem)?)[-_]?(?:outputs?|answers?|responses?|completions?|judge?ments?)",
        "model_outputs",
    ),
    ("prompts", r"(?:.*[-_])?prompts?(?:[-_]templates?)?", "cot-prompts"),
    ("test fixtures", r"tests|testdata|(?:.*[-_])?fixtures|__tests__|unit_?tests?", "fixtures"),
    ("a built site", r"_site|_build|htmlcov", "_site"),
    ("withdrawn files", r"not[-_](?:to|for)[-_]release|deprecated|obsolete", "deprecated"),
)
"""In a repository these are no datasets. The role is the reason that the crawl reports."""
EXAMPLE_FOLDER = NameRules("example folder", ("example", r"(?:example|dummy|demo)[-_].+", "example_task"))
"""In a repository, a small one only shows what input should look like."""
LIBRARY_FOLDER = NameRules(
    "library folder", ("libraries", r"vendor(?:ed)?|(?:third|3rd)[-_]?party|dependencies|deps|libs?", "third_party")
)
"""In a repository, the pictures and pages that come with the code in it are no datasets."""
STUDY_FOLDER = NameRules(
    "study folder",
    ("experiments", r"(?:.*[-_])?(?:experiments?|baselines?|ablations?|analys[ie]s)", "error_analysis"),
    ("statistics", r"(?:.*[-_])?(?:statistics|stats)", "dataset_statistics"),
)
"""In a repository, beside its data, these hold what was done with that."""
MODEL_FOLDER = NameRules("model folder", ("models", r"(?:(?:saved|trained|pretrained)[-_])?models?|weights", "model"))
"""In a repository, beside its data, the arrays in it are weights."""
PICTURE_FOLDER = NameRules(
    "picture folder",
    ("pictures", "images?|imgs?|pics?|pictures?|media|resources?|res|asset|misc|logos?", "img"),
    ("examples", "examples?|samples?|demos?|previews?", "demo"),
)
"""Beside a README and other data, a few freely named pictures in such a folder are figures."""
DATA_FOLDER = NameRules(
    "data folder",
    ("data", r"(?!test|sample|example)(?:.*[-_])?(?:(?:ext)?data|datasets?|corpus|corpora)(?:[-_].*)?", "raw_data"),
)
"""Where a code checkout keeps its datasets."""
HUB_REPOSITORY = NameRules(
    "hub repository",
    ("dataset", "datasets--.*", "datasets--org--name"),
    ("no dataset", "(?:models|spaces)--.*", "models--org--name"),
    exact_case=True,
)
