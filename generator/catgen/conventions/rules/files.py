"""What a file is, by its name."""

from catgen.conventions.rules.base import NameRules

JUNK = NameRules(
    "junk",
    ("macOS", r"\._.*|\.ds_store|__macosx|\.appledouble|(?-i:\.Trash).*|\.trashes|\.spotlight-v100|\.fseventsd", "._a"),
    ("Windows", r"~\$.*|(?:eh)?thumbs\.db|desktop\.ini|\$recycle\.bin", "Thumbs.db"),
    ("file server", r"\.nfs.*|@eadir|lost\+found|\.directory", "@eaDir"),
    ("editor or tool", r"\.ipynb_checkpoints|__pycache__|.*(?:\.crc|~)", "notes~"),
)
UNFINISHED_FILE = NameRules(
    "unfinished file",
    (
        "download",
        r".+\.(?:tmp|temp|part|partial|incomplete|crdownload|download|filepart|inprogress|aria2|_copying_|gstmp|!qb)",
        "rows.crdownload",
    ),
    ("writer's temporary file", r".+\.(?:tmp|temp)[-_.]?[0-9a-f-]+", "rows.tmp-3f2a"),
    ("rsync's temporary file", r"(?-i:\.[^.].*\.[A-Za-z]\w{1,11}\.(?![a-z]{6})[A-Za-z0-9]{6})", ".rows.csv.Xa81Qz"),
)
HUB_DOWNLOAD = NameRules("hub download", ("download", r".*\.incomplete", "3f2a.incomplete"), exact_case=True)
"""An unfinished file that counts even in a hidden folder, since the Hub's client downloads into one."""
PAPERWORK_FILE = NameRules(
    "paperwork file",
    ("readme", r"readme.*", "README.txt"),
    (
        "notice",
        r"(?:licen[sc]e|copying|notice|citation|changelog|contributing)(?:[-_ ][a-z][^.]*)?(?:\.\w+)?",
        "LICENSE",
    ),
    ("notice", r"authors|version", "AUTHORS"),
    ("checksums", r"(?:md5|sha\d+)(?:sums?)?(?:\.\w+)?|checksums?(?:\..*)?", "SHA256SUMS"),
    ("build", r"makefile|dockerfile|requirements.*\.txt", "requirements.txt"),
    ("writer's mark", r"_(?:success|metadata|common_metadata|started|committed|done).*|done", "_SUCCESS"),
)
PAPERWORK_SUFFIX = NameRules("paperwork suffix", ("prose", r"|\.txt|\.pdf|\.html|\.json", ".pdf"))
"""With another suffix, such a name is data: `licenses.csv`."""
VOCABULARY_FILE = NameRules(
    "vocabulary file",
    ("vocabulary", r"(?:.*[-_.])?vocab(?:[-_.](?:[a-z]{2}|src|tgt|all|bpe|\d+k?))*(?:\.txt)?", "train.en.vocab.4k"),
    ("vocabulary", r"dict\.\w+\.txt|(?:.*[-_.])?(?:bpe\.?codes|stop[-_]?words(?:\.txt)?)", "dict.en.txt"),
    ("numbering", r"(?:(?:entity|relation|rel|word|label|tag|char)2idx?|id2[a-z]+)\.txt", "entity2id.txt"),
)
SIDE_FILE = NameRules(
    "side file",
    (
        "statistics or settings",
        r"(?:.*[-_.])?(?:stats|statistics|config|info|infos|schema|summary|manifest|meta|metadata|args|params|index)\.json",
        "train_stats.json",
    ),
    ("manifest", r"(?:state|features|dataset_dict|datapackage|croissant|package)\.json", "croissant.json"),
    ("dependencies", r"(?:package-lock|composer|tsconfig)\.json", "package-lock.json"),
    ("tokenizer", r"(?:tokenizer|vocab|special_tokens_map|added_tokens)\.json|merges\.txt", "tokenizer.json"),
    ("class names", r"(?:label2id|id2label|label_map|.*class_index)\.json", "id2label.json"),
    (
        "list",
        r"(?:.*[-_.])?(?:description|labels|classes|classnames|synsets?|mapping|stats|log)\.txt",
        "classes.txt",
    ),
    ("vocabulary", "<vocabulary file>", "vocab.txt"),
    ("note", r"(?:notes?|todo|terms|about|info)\.txt", "notes.txt"),
)
SIDE_SUFFIX = NameRules(
    "side suffix",
    ("prose", r"\.(?:md|rst|bib|cff)", ".md"),
    ("code", r"\.(?:py|pyc|ipynb|sh|sbatch|slurm|r)", ".py"),
    ("settings", r"\.(?:yaml|yml|toml|ini|cfg|lock|dvc)", ".toml"),
    ("log", r"\.(?:log|out|err)", ".log"),
    ("checksum", r"\.(?:md5|sha1|sha256|sha512|torrent)", ".md5"),
    ("backup", r"\.(?:bak|orig)", ".bak"),
    ("list", r"\.(?:vocab|names|paths)", ".names"),
)
WORK_FILE = NameRules(
    "work file",
    ("readme", r"(?:readme|licen[sc]e)(?:\.(?:md|txt|rst))?", "README.md"),
    ("environment", r"pyvenv\.cfg", "pyvenv.cfg"),
    ("home", r"\.(?:bashrc|bash_profile|bash_history|zshrc|profile)", ".bashrc"),
    ("project", r"pyproject\.toml|setup\.(?:py|cfg)|__init__\.py", "setup.py"),
    ("project", r"package\.json|cargo\.toml|go\.mod|cmakelists\.txt|pom\.xml", "Cargo.toml"),
    ("tracker", r"events\.out\.tfevents.*|.*\.wandb|trainer_state\.json", "events.out.tfevents.17"),
    ("index cache", r".*(?:_indexmap_.*|dataset-.*_index|_(?:doc|sample|shuffle)_idx)\.npy", "web_doc_idx.npy"),
    ("index cache", r".*dataset-.*description\.txt", "3f-GPTDataset-train-description.txt"),
    ("settings", r"(?:(?:adapter|generation|model|training)_)?(?:config|args|h?params)\.json", "config.json"),
    ("settings", r"model_index\.json", "model_index.json"),
    (
        "weights",
        r"(?:(?:pytorch|tf|flax|adapter|diffusion_pytorch|open_clip(?:_pytorch)?|best|final|last)_)?"
        r"(?:model|weights|consolidated|checkpoint|ckpt|optimizer|scheduler|training_args|best|last)"
        r"(?:[-_.]?(?:\d+|of|fp|bf|best|final|epoch|step))*\.(?:safetensors|bin|pt|h5|msgpack|pkl|npz|pth\.tar)",
        "model-00001-of-00002.safetensors",
    ),
    ("weights", r"(?:epoch|step|iter)[-_=]?\d+\.(?:pt|safetensors)", "epoch_3.pt"),
    ("weights", r".*_(?:model|optim)_states\.pt|model_optim_rng\.pt|.*\.pth\.tar", "mp_rank_00_model_states.pt"),
    ("weights", r"saved_model\.pb|.*\.data-\d+-of-\d+", "variables.data-00000-of-00001"),
)
"""Files that show a folder to be a checkout, a model or a training run."""
UNREAD_SUFFIX = NameRules(
    "unread suffix",
    ("annotation", r"\.(?:xml|mat|pts|lab|textgrid|phn|wrd|srt|vtt|stm|rttm)", ".xml"),
    ("office", r"\.(?:pdf|docx?|pptx?|odt|html?|svg|eps|tex|ttf|woff2?)", ".docx"),
    ("script", r"\.(?:py|ipynb|sh|sbatch|slurm|r|m|lua|pl|js|ts|c|cc|cpp|cu|h|hpp|go|rs|java|scala)", ".py"),
    ("side", r"\.(?:metadata|css|so|o|a|dll|dylib|exe|whl|jar|deb|rpm|sif|conda|pid|swp)", ".so"),
    ("settings", r"\.(?:yaml|yml|gin)", ".yaml"),
    ("weights", r"\.(?:ckpt|gguf|ggml|onnx|distcp|nemo|keras|tflite|pth)", ".onnx"),
    ("log", r"\.(?:log|out|err)", ".log"),
)
"""What a file is, where no installed format has its suffix."""
LOOKALIKE_SUFFIX = NameRules(
    "lookalike suffix",
    ("markup", r"\.(?:xml|html?|svg|js)", ".xml"),
    ("office", r"\.(?:pdf|docx?|pptx|odt|epub)", ".docx"),
    ("model", r"\.(?:pt|pth|ckpt|pkl)", ".pt"),
    ("package", r"\.(?:pickle|keras|whl|jar)", ".whl"),
)
"""Formats that no built-in reader is asked about, since some would pass for the zip or text that they are built on."""
TABLE_SUFFIX = NameRules("table suffix", ("table", r"\.data?", ".data"))
"""Under these, text with regular columns is a table: `iris.data`."""
LANGUAGE_SUFFIX = NameRules(
    "language suffix",
    ("language", r"\.(?:en|de|fr|es|it|nl|cs|ro|ru|uk|fi|sv|da|et|lv|lt|hu|el|tr|he|fa|hi|zh|ja|ko|vi|th)", ".de"),
    ("language and script", r"\.[a-z]{3}_[a-z]{4}", ".deu_latn"),
)
RESULT_FILE = NameRules(
    "result file",
    (
        "a run's output",
        r"(?:^|[-_.])(?:metrics|history|progress|results?|predictions|preds|scores|loss(?:es)?|logs?)[-_.\d]",
        "eval_results.csv",
    ),
    anywhere=True,
)
EXAMPLE_FILE = NameRules(
    "example file", ("example", r"(?:.*[-_.])?(?:sample|example|template|demo)[-_.].*", "sample_book.xml")
)
"""Alone in a repository's folder, a small one only shows what the data looks like."""
MODEL_NAMED_FILE = NameRules(
    "model-named file",
    (
        "a model's answers",
        r"(?:results?[-_])?(?:(?:chat)?gpt|claude|gemini|(?:code)?llama|mi[sx]tral|qwen|deepseek|vicuna|gemma)(?![a-z]).*",
        "llama3-70b-solution.jsonl",
    ),
)
"""Beside a repository's data, a folder of such files holds results."""
DESCRIBING_TABLE = NameRules(
    "describing table",
    ("list of columns", r"(?:^|[-_. ])(?:codebook|dictionary|columns|variables|schema|sources)[-_.]", "codebook.csv"),
    anywhere=True,
)
"""Beside another table, it is no dataset of its own."""
KEY_COLUMN = NameRules("key column", ("key", r"(?:.*[-_. ])?(?:id|idx|key|uuid|code)|.+(?-i:I[dD])", "movieId"))
"""Tables that share such a column belong together."""
RUN_COLUMN = NameRules(
    "run column",
    (
        "metric",
        r"(?:.*[-_./ ])?(?:loss|acc|accuracy|f1|precision|recall|bleu|rouge[-_]?\w{0,4}|meteor|chrf|auc|auroc"
        r"|perplexity|ppl|r?mse|mae|wer|cer|mrr|ndcg|exact[-_ ]match|pass(?=@)|throughput|grad[-_ ]norm)"
        r"(?:[-_./ @].*)?",
        "val_loss",
    ),
    (
        "setting",
        r"lr|learning[-_ ]rate|batch[-_ ]size|weight[-_ ]decay|dropout|optimi[sz]er|warmup.*|hidden[-_ ](?:size|dim)"
        r"|(?:n|num|max)[-_ ](?:layers|heads|epochs|steps)",
        "batch_size",
    ),
    (
        "run",
        r"(?:epochs?|(?:global[-_ ])?steps?|iter(?:ation)?s?|seed|run|fold|trial|model|method|system|checkpoint"
        r"|experiment)(?:[-_ ](?:name|id))?",
        "model_name",
    ),
    ("circumstance", r"dataset|benchmark|task|split|params|(?:wall[-_ ]?|run)?time|elapsed|mean|avg|std", "dataset"),
)
"""Among code, a table with mostly such columns records experiments."""
TENSOR_DATA = NameRules(
    "tensor data", ("data", "emb|vector|feat|latent|activation|data|shard|part|chunk", "embeddings-0"), anywhere=True
)
"""Words by which a file of tensors is data, and not a model's weights."""
SPLIT_IN_NAME = NameRules(
    "split in name",
    (
        "split",
        r"(?<![^-_.])(?P<name><split word>(?:[-_]<split variant>(?:-\d{3}(?![\d-]))?(?![a-z]))*)"
        r"(?:set|data)?\d*(?![^-_.])",
        "reviews_dev-clean",
    ),
    anywhere=True,
)
WORD_BREAK = NameRules(
    "word break",
    ("space, digit or capital", r" +(?=[A-Z])|(?<=\d)(?=[A-Za-z])|(?<=[a-z])(?=[A-Z])", "wnut17train"),
    anywhere=True,
    exact_case=True,
)
"""Where words meet without a separator."""
SPLIT_BEFORE_WORDS = NameRules(
    "split before words", ("split", r"(?<![^-_.])<split word>[-_.]", "a_train.x"), anywhere=True
)
"""A quicker and looser test than `SPLIT_IN_NAME`, for folders of millions of freely named files."""
HUB_SHARD = NameRules(
    "hub shard", ("split", r"(?P<name><split word>(?:[_.][a-z]\w*)?)-\d{5}-of-\d{5}.*", "train_r1-00000-of-00002")
)
ANY_SPLIT_SHARD = NameRules(
    "any split shard", ("split", r"(?P<table>.+-|)(?P<split>\w+)-\d{5}-of-\d{5}", "unsupervised-00000-of-00001")
)
