"""Finding things in the console."""

from pathlib import Path

from graphql import DocumentNode, parse, print_ast, separate_operations

SOURCES = Path(__file__).parents[2] / "console/src"


def console_operations():
    """Every operation that the console sends, by name, with its fragments."""
    files = [file for file in SOURCES.rglob("*.graphql") if "graphiql" not in file.relative_to(SOURCES).parts]
    definitions = tuple(
        each for file in files for each in parse(file.read_text(encoding="utf-8")).definitions
    )
    operations = separate_operations(DocumentNode(definitions=definitions))
    return {name: print_ast(document) for name, document in operations.items()}


def path_of(user):
    return f"/agents/{user.agent.id}/conversations/{user.id}/memory"


def row(within, text):
    return within.get_by_role("listitem").filter(has_text=text)


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def downloaded(page, button):
    """The text of the file that a button saves."""
    with page.expect_download() as download:
        press(page, button)
    return download.value.path().read_text(encoding="utf-8-sig")


def write(within, label, text):
    within.get_by_role("textbox", name=label, exact=True).fill(text)
    press(within, "Save")
