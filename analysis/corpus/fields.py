"""What people call the columns of a sheet."""

import unicodedata

_NAMES = {
    "text": "text texts content contents body fulltext full_text 正文 文本 內容 内容"
    " 全文 原文 內文 内文 本文 微博內容 微博内容 微博正文",
    "title": "title 標題 标题 題目 题目 題名 题名 篇名 篇目 詩題 诗题",
    "author": "author creator 作者 著者 撰者 撰人",
    "date": "date datetime timestamp created_at time 日期 時間 时间"
    " 發布時間 发布时间 發表時間 发表时间",
    "work": "work book 書名 书名 作品 典籍",
    "file": "file filename file_name 文件 文件名 檔案 档案 檔名 檔案名稱",
    "folder": "folder 文件夾 文件夹 資料夾 资料夹",
    "word": "word words term terms keyword keywords 詞 词 詞語 词语 詞彙 词汇 詞條 词条 單詞 单词"
    " 關鍵詞 关键词 術語 术语",
    "name": "name 姓名 名稱 名称",
    "kind": "kind type category 類別 类别 類型 类型 種類 种类 分類 分类",
    "note": "note notes comment comments remark remarks 備註 備注 备注 筆記 笔记",
}
_FIELDS = {name: field for field, names in _NAMES.items() for name in names.split()}

KNOWN_NAMES = frozenset(name for name, field in _FIELDS.items() if field != "note")
# A spreadsheet runs a cell that starts like this as a formula.
FORMULA_START = r"^(\s*[=+\-@＝＋－＠]|[\t\r])"
METADATA_FIELDS = ("text", "title", "author", "date", "work", "file", "folder")


def plain(name: str) -> str:
    """A column's name without regard to case, width or spacing."""
    return "_".join(unicodedata.normalize("NFKC", name).casefold().replace("-", " ").split())


def column_names(*fields: str) -> frozenset[str]:
    """Every usual name of those fields, as `plain` spells it."""
    return frozenset(name for name, field in _FIELDS.items() if field in fields)


def field_of(name: str) -> str | None:
    return _FIELDS.get(plain(name))


def field_name(name: str) -> str:
    """The key under which a column is found in metadata: `author` for `Author` or `作者`."""
    field = field_of(name)
    return field if field and field in METADATA_FIELDS else name.strip()


def field_names(columns: list[str]) -> list[str]:
    """`field_name` of each column. Of rivals, the plainest gets it and the rest keep their own."""
    names = list(columns)
    for field in METADATA_FIELDS:
        if (index := find_field(columns, field)) is not None and field not in names:
            names[index] = field
    return names


def find_field(columns: list[str], field: str) -> int | None:
    plains = [plain(column) for column in columns]
    return next((plains.index(name) for name in _NAMES[field].split() if name in plains), None)
