"""The sample: a chronicle of a state that never was, generated from sentence patterns.

Its people, reign titles and places are made up. Each person belongs to a circle with concerns of
its own, and serves for some years, so that maps, topics, associations and trends find something.
"""

import csv
import io
import random
import re

TITLE = "雲川紀"
SEED = 1
FIRST_YEAR = 1001
YEARS_PER_REIGN = 8
REIGNS = ["昭寧", "嘉朔", "紹豐", "景熙"]
AUTHORS = ["史官甲", "史官乙", "史官丙"]
NUMERALS = "元二三四五六七八九"

# In a pattern, [甲乙] is one of those characters, and {name} one of the circle's entries.
CIRCLES = {
    "兵志": {
        "person": """
            霍懷遠 岑伯驍 尉遲朗 耿彥威 雷守毅 宇文崧 鄧克讓 賀延勳 狄承嗣 卓崇韜 冉鐸 祁仲卿
        """,
        "office": "都統制 殿前指揮使 安撫使 兵馬鈐轄 樞密副使 節度使",
        "place": "鐵嶂關 朔雲州 黑沙磧 雁回堡 臨磧縣 玉壘山 蒼狼谷",
        "thing": "糧草 戰馬 甲冑 烽燧 弓弩 營壘 斥候 精騎",
        "event": """
            {person}[率引將領督][兵師軍眾騎][出入趨守援屯]{place}
            [敵寇虜賊][犯圍攻陷掠侵]{place}，{person}[擊禦拒追襲][之焉]，[大復遂又][破敗勝捷]
            {person}[與及同]{person}[會合戰次][于於]{place}，[獲得奪焚]{thing}[甚頗][多眾]
            {place}{thing}[不未][足備繼至]，[命遣令]{office}{person}[往亟][給濟督視]之
        """,
    },
    "河渠志": {
        "person": """
            沈若渟 陶子濬 顧元澄 葉知微 柳公綸 阮思齊 湛希禹 溫如璧 符景淵 童敬修 甄渙 連世昌
        """,
        "office": "都水監丞 轉運判官 工部侍郎 提舉常平 通判 巡河使",
        "place": "青蘆渡 白鷺陂 雲夢渠 澄江府 柳浦縣 落星湖 九曲灘",
        "thing": "堤堰 漕船 閘門 民田 廬舍 斗門 石塘 義倉",
        "event": """
            {place}[大久暴][水雨旱潦]，[壞沒漂損]{thing}[數凡近][十百千萬]
            {person}[修築治浚葺增]{place}{thing}，[民人眾][便賴德利]之
            [水河江][決溢涸徙][于於]{place}，{office}{person}[發募役調][民卒夫丁][塞治導疏]之
            {person}[與及同]{person}[行按巡相][視度]{place}，[圖奏上條]其[狀事利害]
        """,
    },
    "食貨志": {
        "person": """
            裴叔度 錢允恭 崔德裕 陸孟堅 鮑文舉 韋正則 薛廷瑞 龐師古 倪宗道 皇甫謙 桑琰 喬應辰
        """,
        "office": "三司使 戶部尚書 鹽鐵副使 度支郎中 參知政事 市舶提舉",
        "place": "金沙港 廣濟鎮 海陵場 銅官嶺 永豐城 望潮驛 桂嶼",
        "thing": "鹽課 茶引 銅錢 夏稅 絹帛 商旅 榷酤 逋租",
        "event": """
            [蠲減免罷增復]{place}{thing}，[從用如]{person}[之所][請議奏]也
            {person}[掌理主總]{thing}[三五六七][年載歲]，[國歲邦][用計入][以漸稍][饒足裕]
            {place}{thing}[虧積匱滯]，{office}{person}[請乞議][更改寬弛]其[法制禁額]
            {person}[與及同]{person}[議論爭辨]{thing}[于於][朝廷殿]，[久終卒][不未][決合定]
        """,
    },
    "選舉志": {
        "person": """
            歐陽澹 蘇硯秋 謝靈筠 紀夢蘭 虞秉彝 荀慕陶 莊聞禮 司徒翰 梅聖猷 詹履常 邵涵章 褚玠
        """,
        "office": "翰林學士 國子祭酒 太常博士 秘書監 禮部員外郎 御史中丞",
        "place": "崇文館 鹿鳴書院 集賢閣 杏壇里 文溪縣 紫微宮 松陽郡",
        "thing": "進士 經義 詩賦 雅樂 實錄 生徒 圖籍 禮器",
        "event": """
            {person}[講讀試校考][書經士文][于於]{place}，[學聽從][者士][甚頗][多眾]
            {office}{person}[上進獻][所新][定撰訂錄]{thing}，[帝上][嘉善覽納]之
            {person}[與及同]{person}[修定考正論]{thing}，[藏置頒][于於]{place}
            [帝上][幸臨至]{place}，[觀閱問試]{thing}，[賜賞]{person}[金帛衣茶]
        """,
    },
}
COMMON_EVENTS = """
    [以擢命用]{person}[為兼權充]{office}
    {person}[遷拜除授改罷]{office}，[仍尋復出][知鎮守判]{place}
    {office}{person}[言奏曰]：「{thing}[者乃實]，[國民邦政]之[本要急務]，[不未][可宜][緩廢忽輕]。」[帝上][然從是善]之
    [詔敕命遣]{person}[赴如往詣至]{place}[察問按訪]{thing}
    {person}[薦舉劾論稱]{person}[可宜堪難][任為居]{office}
    [召徵]{person}[還入歸]，[問訪諮]以{place}{thing}
    [初先時]，{person}[在居守過]{place}，[有多頗][聲名惠績]，[至及][是此][賞褒旌]之
    {person}[以因][疾病老憂][求請乞][去退歸罷]，[不弗未][許允聽報]
"""
SLOT = re.compile(r"\[(.+?)\]|\{(\w+)\}")


def as_csv() -> str:
    """A document a row: for each year, its annals and one treatise."""
    chance = random.Random(SEED)
    sheet = io.StringIO()
    writer = csv.writer(sheet)
    writer.writerow(["title", "section", "author", "date", "text"])
    subjects = list(CIRCLES)
    years = len(REIGNS) * YEARS_PER_REIGN
    for year in range(years):
        era = f"{REIGNS[year // YEARS_PER_REIGN]}{NUMERALS[year % YEARS_PER_REIGN]}年"
        subject = subjects[year % len(subjects)]
        for section, circles in [("本紀", subjects), (subject, [subject])]:
            entries = [_entry(chance, chance.choice(circles), year / years) for _ in range(18)]
            author = AUTHORS[0] if section == "本紀" else AUTHORS[1 + year % 2]
            text = f"{era}，" + "\n".join(entries)
            writer.writerow([f"{section}・{era}", section, author, FIRST_YEAR + year, text])
    return sheet.getvalue()


def _entry(chance: random.Random, subject: str, time: float) -> str:
    """A paragraph about a few of the people who serve at that share of the chronicle's span."""
    circle = {name: entries.split() for name, entries in CIRCLES[subject].items()}
    first = int(time * (len(circle["person"]) - 5))
    circle["person"] = chance.sample(circle["person"][first : first + 6], 3)

    def sentence() -> str:
        pattern = chance.choice(chance.choice([circle["event"], COMMON_EVENTS.split()]))
        unused = {name: chance.sample(entries, len(entries)) for name, entries in circle.items()}
        return (
            SLOT.sub(lambda s: chance.choice(s[1]) if s[1] else unused[s[2]].pop(), pattern) + "。"
        )

    return "".join(sentence() for _ in range(chance.randint(3, 6)))
