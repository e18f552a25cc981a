"""A class's grades in words and tables, for the page, the terminal and the files."""

from collections import defaultdict
from collections.abc import Iterator

from roclab.evaluation.comparison import SIGNIFICANCE
from roclab.evaluation.grading import Grade, Grading
from roclab.evaluation.grading.marks import OTHER, matrix_of
from roclab.evaluation.grading.significance import has_a_test
from roclab.evaluation.measures import MEASURES, Measure
from roclab.language import Message, Translator, Verbatim, percent, shorten
from roclab.language.glossary import CLASS_RATES, RATES
from roclab.language.notes import Note, WarningNote
from roclab.presentation.markup import render
from roclab.presentation.sheet import Cell, Sheet
from roclab.presentation.tables import matrix_sheet

NEAR = "★"
_WIDEST_MATRIX = 40
_MOST_IDENTICAL = 8


def verdict(grading: Grading) -> Note:
    if not (ranked := grading.ranked):
        return Note("No submission could be ranked.")
    return Note(
        "The ranking includes {ranked} of {count} submissions. First in {measure}: {names}, "
        "with {value}.",
        ranked=len(ranked),
        count=len(grading.grades),
        measure=grading.measure.name,
        names=[each.name for each in ranked if each.rank == 1],
        value=ranked[0].value(grading.measure.key),
    )


def leaderboard(grading: Grading, _: Translator) -> tuple[Sheet, int]:
    """Give the table, and the index in it of the baseline, which stands above those it ties."""
    measures, key, ranked = _shown(grading), grading.measure.key, grading.ranked
    rows: list[list[Cell]] = [
        [
            each.name,
            f"{NEAR} {each.rank}" if each.is_near_the_best else str(each.rank),
            *(each.value(measure.key) for measure in measures),
            _identical_names(each),
        ]
        for each in ranked
    ]
    values = grading.baseline.values
    index = sum(not (each.value(key) or 0.0) <= values[key] for each in ranked)
    name = _("Baseline: always {name}", name=grading.majority)
    rows.insert(index, [name, None, *(values.get(measure.key) for measure in measures), None])
    header = [_("Student"), _("Rank"), *(_(each.name) for each in measures), _("Identical to")]
    width = len(header) if any(each.identical_to for each in ranked) else len(header) - 1
    return Sheet(header[:width], [row[:width] for row in rows]), index


def problems(grading: Grading, _: Translator) -> Sheet:
    rows = [[each.name, _(each.problem.message)] for each in grading.grades if each.problem]
    return Sheet([_("Student"), _("Problem")], rows, is_prose=True)


def warnings(grading: Grading) -> list[Note]:
    """Gather the warnings on the students; each is said once."""
    found = []
    if any(each.awaits_positive for each in grading.grades):
        warning = WarningNote("Some scores cannot be graded until the positive class is known.")
        found.append(warning.settled_by("positive"))
    owners: dict[Note, list[str]] = defaultdict(list)
    for each in grading.grades:
        for note in each.warnings:
            owners[note].append(each.name)
    return [*found, *(note.about(names) for note, names in owners.items())]


def notes(grading: Grading) -> Iterator[Note]:
    cases, ranked = grading.task.cases, grading.ranked
    if cases.weight_column:
        yield Note(
            "Each case is weighed by column {name}, so counts are sums of weights.",
            name=cases.weight_column,
        )
    if cases.skipped or cases.where:
        yield Note(
            "Rows of the truth that are not graded: {count}.", count=len(cases.usable) - cases.rows
        )
    if grading.ignored:
        yield Note(
            "Files that are no table of predictions, and count as no student: {count} ({files}).",
            count=len(grading.ignored),
            files=grading.ignored,
        )
    if len(ranked) > 1 and has_a_test(grading.measure, grading.task):
        yield Note(
            "{mark} Not significantly worse than the best on these {cases} cases (paired tests "
            "at {level}, with Bonferroni's correction).",
            mark=Verbatim(NEAR),
            cases=cases.rows,
            level=percent(SIGNIFICANCE),
        )
    elif len(ranked) > 1:
        yield Note("There is no significance test for this measure, so only the best are marked.")
    if any(each.identical_to for each in grading.grades):
        yield Note(
            "Identical submissions give the same answer to every case. That is no proof of "
            "copying: the same method can give the same answers."
        )
    if grading.is_from_moodle:
        yield Note("In a group assignment, the feedback needs Moodle 4.2.3 or later.")
        if outside := [each.name for each in grading.grades if not each.identifier]:
            yield Note(
                "The feedback for Moodle lacks those with no identifier: {names}.", names=outside
            )


def grades_sheet(grading: Grading, pages: list[str], _: Translator) -> Sheet:
    """Give a row for each student. The header is the same in every language, as the JSON is."""
    keys = [measure.key for measure in _shown(grading)]
    rows: list[list[Cell]] = [
        [
            each.name,
            each.rank,
            *map(each.value, keys),
            int(each.is_near_the_best) if each.rank else None,
            _identical_names(each),
            _(each.problem.message) if each.problem else None,
            " ".join(map(_, each.warnings)),
            page,
            grading.measure.key,
            grading.task.positive,
            each.threshold,
            each.identifier,
        ]
        for each, page in zip(grading.grades, pages, strict=True)
    ]
    flags = ["near_best", "identical_to", "problem", "warnings", "feedback"]
    how = ["measure", "positive", "threshold"]
    return Sheet(["name", "rank", *keys, *flags, *how, "identifier"], rows)


def feedback(grade: Grade, grading: Grading, _: Translator) -> str:
    """Write a student's page, with totals only: no case, no curve and no other student."""
    tables, remarks = {}, []
    if marks := grade.marks:
        shown = [measure for measure in _shown(grading) if measure.key in marks.values]
        tables[_("Results")] = Sheet(
            [_("Measure"), _("Yours"), _("Baseline: always {name}", name=grading.majority)],
            [[_(m.name), marks.values[m.key], grading.baseline.values.get(m.key)] for m in shown],
        )
        matrix = matrix_of(marks.predicted, grading.task)
        if len(matrix.labels) <= _WIDEST_MATRIX:
            tables[_("Confusion matrix")] = matrix_sheet(matrix, _, actual_rows=False)
        rates = [getattr(matrix.per_class, rate).tolist() for rate in CLASS_RATES]
        tables[_("Rates")] = Sheet(
            [_("Class"), *(RATES[rate].symbol for rate in CLASS_RATES)],
            list(zip(grading.task.classes, *rates, strict=False)),
        )
        remarks = [marks.how]
        if OTHER in matrix.labels:
            remarks.append(Message("{name} stands for answers that are no class.", name=OTHER))
    context = {"grade": grade, "grading": grading, "tables": tables, "remarks": remarks}
    return render("grading/feedback.html", _, **context)


def _shown(grading: Grading) -> list[Measure]:
    given = {key for each in grading.grades if each.marks for key in each.marks.values}
    areas = [key for key in ("auc", "auc_macro") if key in given]
    keys = dict.fromkeys([grading.measure.key, "weighted_f1", "accuracy", *areas])
    return [MEASURES[key] for key in keys]


def _identical_names(grade: Grade) -> str:
    names = ", ".join(map(shorten, grade.identical_to[:_MOST_IDENTICAL]))
    return f"{names}, …" if len(grade.identical_to) > _MOST_IDENTICAL else names
