"""The words with which people correct what they have just said."""

from memory_graph.rules.patterns import any_of

_PAUSE = r"(?:[,:;!…–—]|\.{2}| -)"
_GAP = r"[ ,:;.!…–—-]+"
# These say that the last words were wrong, whatever follows.
REWORDING = any_of(
    """i_meant(?:_to_(?:say|write))? scratch_that or_rather mejor_dicho (?:queria|quise)_decir me_referia_a"""
)
SLIP = any_of(
    """sorry oops whoops no_wait my_(?:mistake|bad) i_mean(?:_to_(?:say|write))?
    perdon ups me_(?:he_equivocado|equivoque) digo quiero_decir"""
)
# These need no pause before them.
CLEAR_CUE = rf"(?:{REWORDING}|{SLIP}){_GAP}"
_OPENING_CUE = any_of(
    """actually correction rather typo (?:make|change)_(?:that|it)(?:_to)? (?:that|it)_should_(?:be|say|have_been)
    perdona disculpa lo_siento correccion corrijo en_realidad"""
)
# With no pause, "no Sundays" and "wait 5 minutes" mean what they say.
CUE = rf"(?:{CLEAR_CUE}|(?:{_OPENING_CUE}|(?:no|wait|well|espera|bueno)(?={_PAUSE})){_GAP})"
