"""English words that carry no topic, those of conversation included."""

STOPWORDS = frozenset(
    """
    a about actually after again all alright also an and any anything are aren as at basically be
    because been before being bit both but by can cause could couldn d did didn do does doesn doing
    don each else even for from get go going gonna got guess had has have having he her here him
    his how i if in into is isn it its just kay kind kinda know let like ll lot m may maybe me mean
    might more much my no not now of off oh ok okay on one only or other our out over probably
    quite re really right s said say see she should so some something sort still stuff such sure t
    than that the their them then there these they thing things think this those thought to too up
    us ve very wanna want was wasn way we well were what whatever when where whether which while
    who why will with won would wouldn yeah yep yes you your
    """.split()
)
