import pytest
from hypothesis import given
from hypothesis import strategies as st

from xcoref.text.parsing.stanza_trees import Node, to_clearnlp

POS = {"NNP": "PROPN", "NN": "NOUN", "VB": "VERB", "JJ": "ADJ", "IN": "ADP", "CD": "NUM", "RB": "ADV"}
POS |= {"PRP": "PRON", "POS": "PART", "TO": "PART", "VBG": "VERB", ",": "PUNCT"}


def convert(rows):
    nodes = [Node(i, word, POS.get(tag, "X"), tag, dep) for i, (word, tag, dep, _) in enumerate(rows)]
    for node, (*_, head) in zip(nodes, rows, strict=True):
        node.attach(nodes[int(head) - 1] if int(head) else None)
    to_clearnlp(nodes)
    return nodes


@pytest.mark.parametrize(
    ("ud", "expected"),
    [
        (
            "Premier/NNP/nmod:desc/2 Mara/NNP/nsubj/4 Voss/NNP/flat/2 met/VB/root/0 them/PRP/obj/4",
            "compound>Voss compound>Voss nsubj>met ROOT dobj>met",
        ),
        (
            "Mara/NNP/nmod:poss/4 Voss/NNP/flat/1 's/POS/case/1 plan/NN/root/0",
            "compound>Voss poss>plan case>Voss ROOT",
        ),
        (
            "She/PRP/nsubj/5 is/VB/cop/5 not/RB/advmod/5 the/DT/det/5 head/NN/root/0 "
            "of/IN/case/7 it/PRP/nmod/5",
            "nsubj>is ROOT neg>is det>head attr>is prep>head pobj>of",
        ),
        (
            "She/PRP/nsubj/4 was/VB/cop/4 very/RB/advmod/4 calm/JJ/root/0 and/CC/cc/6 left/VB/conj/4",
            "nsubj>was ROOT advmod>calm acomp>was cc>was conj>was",
        ),
        ("She/PRP/nsubj/4 is/VB/cop/4 in/IN/case/4 Rome/NNP/root/0", "nsubj>is ROOT prep>is pobj>in"),
        (
            "Plan/NN/nsubj:outer/4 is/VB/cop/4 to/TO/mark/4 go/VB/root/0",
            "nsubj>is ROOT aux>go xcomp>is",
        ),
        (
            "men/NN/root/0 who/PRP/nsubj:pass/4 were/VB/aux:pass/4 held/VB/acl:relcl/1 "
            "by/IN/case/6 us/PRP/obl/4",
            "ROOT nsubjpass>held auxpass>held relcl>men agent>held pobj>by",
        ),
        (
            "Ann/NNP/root/0 ,/,/punct/3 Bo/NNP/conj/1 and/CC/cc/5 Cy/NNP/conj/1",
            "ROOT punct>Ann conj>Ann cc>Bo conj>Bo",
        ),
        (
            "met/VB/root/0 in/IN/case/3 Rome/NNP/obl/1 and/CC/cc/6 at/IN/case/6 sea/NN/conj/3",
            "ROOT prep>met pobj>in cc>in conj>in pobj>at",
        ),
        (
            "met/VB/root/0 in/IN/case/3 Rome/NNP/obl/1 and/CC/cc/5 Oslo/NNP/conj/3",
            "ROOT prep>met pobj>in cc>Rome conj>Rome",
        ),
        (
            "foes/NN/root/0 such/JJ/case/4 as/IN/fixed/2 Voss/NNP/nmod/1",
            "ROOT amod>as prep>foes pobj>as",
        ),
        ("ran/VB/root/0 out/IN/case/4 of/IN/case/4 town/NN/obl/1", "ROOT prep>ran prep>out pobj>of"),
        ("won/VB/root/0 by/IN/mark/3 waiting/VBG/advcl/1", "ROOT prep>won pcomp>by"),
        ("called/VB/root/0 him/PRP/obj/1 weak/JJ/xcomp/1", "ROOT dobj>called oprd>called"),
        ("became/VB/root/0 premier/NN/xcomp/1 today/NN/obl:unmarked/1", "ROOT attr>became npadvmod>became"),
        ("There/EX/expl/2 is/VB/root/0 hope/NN/nsubj/2", "expl>is ROOT attr>is"),
        ("$/$/root/0 5/CD/compound/3 million/CD/nummod/1", "quantmod>million compound>million ROOT"),
        ("March/NNP/compound/2 5/CD/root/0 2020/CD/nmod:unmarked/2", "ROOT nummod>March nummod>March"),
    ],
)
def test_constructions(ud, expected):
    nodes = convert([word.split("/") for word in ud.split()])
    assert [f"{n.dep}>{n.head.text}" if n.head else n.dep for n in nodes] == expected.split()


@given(st.data())
def test_any_tree_stays_a_tree(data):
    order = data.draw(st.permutations(range(12)))
    deps = st.sampled_from(
        ["flat", "cop", "case", "fixed", "conj", "cc", "mark", "nsubj:outer", "obl", "new"]
    )
    rows = {}
    for n, i in enumerate(order):
        word, tag = data.draw(st.sampled_from(["such", "by", "x"])), data.draw(st.sampled_from(sorted(POS)))
        head = data.draw(st.sampled_from(order[:n])) + 1 if n else 0
        rows[i] = (word, tag, data.draw(deps) if n else "root", head)
    nodes = convert([rows[i] for i in range(12)])
    reached = [node for node in nodes if node.head is None]
    assert [node.dep for node in reached] == ["ROOT"]
    for node in reached:
        reached.extend(node.children)
    assert len(reached) == 12 and not any(":" in node.dep for node in nodes)
