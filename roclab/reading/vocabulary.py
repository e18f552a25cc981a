"""What we know of other tools' files: the words of their column names.

All words are lower case, with no accents. To recognise a new layout, add its words here.
"""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


NAME_WORDS = {
    # The actual class, beyond doubt.
    "truth": _words("""
        true truth actual real reales obs observed observado observada observacion gold gt
        ground groundtruth ytrue ytest yreal reference referencia expected esperado esperada
        verdad verdadero verdadera target targets objetivo"""),
    # A class: the actual one, unless another word says otherwise.
    "class": _words("""
        y label labels class classes clase clases etiqueta etiquetas outcome response respuesta
        category categoria diagnosis diagnostico"""),
    # A model's output: labels or scores, as its values show.
    "prediction": _words("""
        pred preds predict predicts predicted prediction predictions ypred yhat predicho
        predicha predichos predichas prediccion predicciones pronostico pronosticado pronosticada
        estimate estimated estimado estimada estimacion guess scored
        inferred fitted"""),
    # The same, unless another column says "prediction": data sets call their target so too.
    "output": _words("output outputs salida"),
    "score": _words("""
        score scores yscore prob probs proba probas yprob yproba probability probabilities p pr
        phat probabilidad probabilidades puntaje puntajes puntuacion puntuaciones likelihood
        posterior softmax sigmoid"""),
    # A score that may be the confidence in the predicted class.
    "confidence": _words("confidence conf confianza certainty certeza"),
    # A score that gives way to the same model's probability.
    "raw": _words("raw logit logits decision margin margen"),
    "count": _words("count counts cnt n freq frequency frecuencia conteo recuento"),
    # A count only where the rows are plainly grouped.
    "amount": _words("total size num number cases casos cantidad cuenta rows samples"),
    # Tells cases apart, unless it stands beside a class word, as in "label_id".
    "id": _words("""
        id ids uuid index idx indice row rowid fila inst instance instancia file filename archivo
        fichero path ruta image img imagen sample muestra case caso unnamed"""),
    # Bookkeeping, unless it stands beside a model's word, as in "prob_fold".
    "fold": _words("fold kfold resample pliegue epoch seed config repeat"),
    # Tells apart rows that should not be counted together.
    "part": _words("split subset particion conjunto"),
    # Says whether the prediction was right, unless it stands beside a class word.
    "correct": _words("correct correctly correcto correcta acierto wrong incorrect"),
    "other": _words("error threshold umbral loss weight peso time tiempo rank"),
    # Words that tell one model from another no better than they tell roles apart.
    "filler": _words("""
        x test val valid validation prueba of the is de del la el es value valor name nombre
        function funcion star max type tipo"""),
}

# The names under which tools write the confidence in the predicted class.
CONFIDENCE_NAMES = frozenset({"prediction_score"})

# The older PyCaret and Transformers call the prediction so; most others mean the truth.
MAYBE_PREDICTED = frozenset({"label"})

# Columns that stack several models' rows.
MODEL_COLUMNS = _words("model modelo classifier clasificador")

# These begin a row, or head a column, that sums a table up.
SUMMARY_WORDS = _words("""
    total totals totales all sum suma support soporte mean average promedio accuracy exactitud
    precision recall exhaustividad auc f1""")
