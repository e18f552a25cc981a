"""Lesson 1: θ moves the point, and only another classifier moves the curve."""

import streamlit as st

import metrics
from roclab.explorer import Extras, Payload, curve_payload
from roclab.lessons import simulation
from roclab.lessons.simulation import GOOD, MIDDLE, PRESETS, Population
from roclab.presentation.figures import style
from roclab.views.controls import components, widgets
from roclab.views.pages.lessons import frame
from roclab.views.state.settings import Settings, settings_of
from roclab.views.state.translation import translator

_SIZES = (20, 50, 100, 200, 500, 1000, 5000, 20_000)


def show() -> None:
    _, settings = translator().plain, settings_of("simulator")
    with st.sidebar:
        population, share, size, seed = inputs = _controls(settings)
    frame.heading(
        _("Simulator"),
        _(
            "A classifier gives each case a score, and the two classes' scores overlap. Moving θ "
            "only trades misses for false alarms along the curve; to move the curve, the "
            "classifier must change."
        ),
        _("Simulated cases: {count}.", count=size),
    )
    curve = metrics.sweep(*population.sample(share, size, seed))
    threshold = components.threshold_of(settings, MIDDLE)

    def payload() -> Payload:
        theory = style.line(
            *population.roc(),
            name=_("theory: {auc}", auc=population.auc),
            line={"color": style.BETTER, "width": 3, "dash": "dot"},
            hoverinfo="skip",
        )
        reference = style.line(
            *GOOD.roc(), name=_("Good"), line={"color": style.GREY}, hoverinfo="skip"
        )
        behind = [theory] if population == GOOD else [reference, theory]
        span = min(0.0, curve.thresholds[-1]), max(1.0, curve.thresholds[1])
        extras = Extras("lessons/lesson.html", span=span, behind=behind)
        return curve_payload(curve, threshold, frame.class_names(), _, extras, [MIDDLE])

    components.lesson_explorer(inputs, threshold, settings, payload)
    frame.ask(simulation.questions(curve))


def _controls(settings: Settings) -> tuple[Population, float, int, int]:
    _ = translator()
    with st.container(horizontal=True, gap="xsmall"):
        for name, preset in PRESETS.values():
            st.button(_(name), on_click=settings.values.update, args=[vars(preset)], width=104)
    spreads = (0.02, 0.4)
    population = Population(
        widgets.number(settings, "separation", _("Separation"), GOOD.separation, (-0.8, 0.8)),
        widgets.number(settings, "spread_p", _("Spread of positives"), GOOD.spread_p, spreads),
        widgets.number(settings, "spread_n", _("Spread of negatives"), GOOD.spread_n, spreads),
    )
    share = widgets.number(settings, "share", _("Share of positives"), 50, (1, 99), format="%d%%")
    sizes = {size: _.count(size) for size in _SIZES}
    size = widgets.select(settings, "size", _("Sample size"), sizes, 500, st.select_slider)
    seed = settings.get("seed", 1, lambda text: abs(int(text)))
    st.button(_("Draw another sample"), on_click=settings.setter("seed"), args=[seed + 1])
    return population, share / 100, size, seed
