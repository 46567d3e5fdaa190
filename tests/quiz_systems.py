"""How Moodle and Canvas read a quiz file and mark it, as far as the tests need."""

import html
import io
import re
import zipfile
from xml.etree import ElementTree


def unquoted(text):
    return re.sub(r"\\([}#])", r"\1", html.unescape(text)).removeprefix("<span>")[:-7]


def gaps(question):
    """List each gap's weight, kind and alternatives: a grade, an answer and a reply."""
    found = re.findall(r"\{(\d*):([A-Z_]+):(.*?)(?<!\\)\}", question.findtext("questiontext/text"))
    one = re.compile(r"(=|%-?\d+%|)(.+?)(?:(?<!\\)#(.*))?")
    return [
        (int(weight or 1), kind, [one.fullmatch(text).groups("") for text in body.split("~")])
        for weight, kind, body in found
    ]


def typed_into(gap, number):
    """Give True for a right number, and for a wrong one its reply or False."""
    for grade, answer, reply in gap[2]:
        assert re.fullmatch(r"-?[\d.]+:[\d.]+", answer)
        value, within = map(float, answer.split(":"))
        if abs(number - value) <= within:
            return grade == "=" or unquoted(reply)
    return False


def box_width(gap):
    """Measure the longest answer as PHP stores it: a whole number, or a float of 14 figures."""
    numbers = [answer.partition(":")[0] for _, answer, _ in gap[2]]
    return max(
        len(one if "." not in one and abs(int(one)) < 2**63 else f"{float(one):.14G}")
        for one in numbers
    )


def groups_of(package):
    with zipfile.ZipFile(io.BytesIO(package)) as archive:
        manifest = ElementTree.fromstring(archive.read("imsmanifest.xml"))
        file = manifest.find(".//{*}resource[@type='imsqti_xmlv1p2']/{*}file")
        quiz = ElementTree.fromstring(archive.read(file.get("href")))
    for node in quiz.iter():
        node.tag = node.tag.partition("}")[2]
    return quiz.findall("assessment/section/section")


def _rules(item):
    return item.findall("resprocessing/respcondition[setvar]/conditionvar")


def earns(item, number):
    """Say whether Canvas takes a typed number, which it first rounds."""
    return any(
        float(rule.findtext(".//vargte")) <= round(number, 4) <= float(rule.findtext(".//varlte"))
        for rule in _rules(item)
    )


def answers_of(item):
    (rule,) = _rules(item)
    return {int(one.text) for one in rule.findall("varequal") + rule.findall("and/varequal")}


def ticking_all(item):
    """Give the share of the points. A wrong tick takes away what a right one earns."""
    right = len(answers_of(item))
    return max(0, (right - (len(item.findall(".//response_label")) - right)) / right)
