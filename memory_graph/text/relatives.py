"""The words for the people and animals in someone's life.

Each entry is a pattern without accents, in which an underscore stands for a space.
"""

from memory_graph.text.language import Language

PEOPLE: dict[Language, str] = {
    "en": """
        wife husband partner spouse girlfriend boyfriend fiancee? ex ex-wife ex-husband sons? daughters? kids?
        child children baby toddler twins teenagers? boys? girls? mother mom mum father dad parents brothers?
        sisters? siblings? grand(?:mother|ma|father|pa|dad|parents|sons?|daughters?|kids|children|child) aunt
        uncle cousins? nieces? nephews? (?:mother|father|brother|sister|son|daughter)-in-law in-laws family
        step(?:son|daughter|mother|father|mom|dad) neighbou?rs? friends? boss manager colleagues? coworkers?
        roommates? flatmates? housemates? landlord landlady doctor dentist
    """,
    "es": """
        espos[oa] marido mujer pareja novi[oa] prometid[oa] ex hij[oa]s? nin[oa]s? bebe peques? gemel[oa]s
        melliz[oa]s madre mama padres? papas? herman[oa]s? abuel[oa]s? niet[oa]s? ti[oa]s? prim[oa]s?
        sobrin[oa]s? suegr[oa]s? cunad[oa]s? yerno nuera familia vecin[oa]s? amig[oa]s? jef[ea]
        companer[oa]s?(?:_de_\\w+)? soci[oa] caser[oa] medic[oa] dentista
    """,
}
PETS: dict[Language, str] = {
    "en": """
        dogs? cats? pupp(?:y|ies) pups? kittens? pets? rabbits? bunny hamsters? parrots? birds? horses? turtles?
        tortoises? snakes? goldfish guinea_pigs? ferrets? lizards? chickens hens labradors? labs? retrievers?
        beagles? poodles? terriers? bulldogs? shepherds? collies? husk(?:y|ies) greyhounds? pugs? dachshunds?
        spaniels? corgis? chihuahuas?
    """,
    "es": """
        perr(?:it)?[oa]s? gat(?:it)?[oa]s? cachorr[oa]s? mascotas? conej[oa]s? hamsters? loros? pajaros? peces
        caballos? yegua tortugas? gallinas canarios? periquitos? huron cobayas? labrador(?:a|es)? golden
        galg[oa]s? pastor_aleman caniche beagle bulldog chihuahua
    """,
}
ANY_RELATIVE = "|".join(" ".join([*PEOPLE.values(), *PETS.values()]).split()).replace("_", " ")
