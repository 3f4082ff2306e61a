"""The works that a methods paragraph can cite, by the form in which it cites them."""

REFERENCES = {
    "Alpaydin, 1999": (
        "Alpaydin, E. (1999). Combined 5x2 cv F test for comparing supervised classification learning "
        "algorithms. Neural Computation, 11(8), 1885-1892."
    ),
    "Benjamini and Hochberg, 1995": (
        "Benjamini, Y. and Hochberg, Y. (1995). Controlling the false discovery rate: a practical and "
        "powerful approach to multiple testing. Journal of the Royal Statistical Society, Series B, 57(1), "
        "289-300."
    ),
    "Breiman et al., 1984": (
        "Breiman, L., Friedman, J. H., Olshen, R. A. and Stone, C. J. (1984). Classification and "
        "Regression Trees. Wadsworth."
    ),
    "Brown, Cai and DasGupta, 2001": (
        "Brown, L. D., Cai, T. T. and DasGupta, A. (2001). Interval estimation for a binomial proportion. "
        "Statistical Science, 16(2), 101-133."
    ),
    "Cochran, 1950": (
        "Cochran, W. G. (1950). The comparison of percentages in matched samples. Biometrika, 37(3/4), "
        "256-266."
    ),
    "Corani and Benavoli, 2015": (
        "Corani, G. and Benavoli, A. (2015). A Bayesian approach for comparing cross-validated algorithms "
        "on multiple data sets. Machine Learning, 100, 285-304."
    ),
    "DeLong, DeLong and Clarke-Pearson, 1988": (
        "DeLong, E. R., DeLong, D. M. and Clarke-Pearson, D. L. (1988). Comparing the areas under two or "
        "more correlated receiver operating characteristic curves: a nonparametric approach. Biometrics, "
        "44(3), 837-845."
    ),
    "Demšar, 2006": (
        "Demšar, J. (2006). Statistical comparisons of classifiers over multiple data sets. Journal of "
        "Machine Learning Research, 7, 1-30."
    ),
    "Diebold and Mariano, 1995": (
        "Diebold, F. X. and Mariano, R. S. (1995). Comparing predictive accuracy. Journal of Business & "
        "Economic Statistics, 13(3), 253-263."
    ),
    "Dietterich, 1998": (
        "Dietterich, T. G. (1998). Approximate statistical tests for comparing supervised classification "
        "learning algorithms. Neural Computation, 10(7), 1895-1923."
    ),
    "Dixon and Mood, 1946": (
        "Dixon, W. J. and Mood, A. M. (1946). The statistical sign test. Journal of the American "
        "Statistical Association, 41(236), 557-566."
    ),
    "Efron, 1983": (
        "Efron, B. (1983). Estimating the error rate of a prediction rule: improvement on "
        "cross-validation. Journal of the American Statistical Association, 78(382), 316-331."
    ),
    "Efron and Tibshirani, 1997": (
        "Efron, B. and Tibshirani, R. (1997). Improvements on cross-validation: the .632+ bootstrap "
        "method. Journal of the American Statistical Association, 92(438), 548-560."
    ),
    "Fay and Lumbard, 2021": (
        "Fay, M. P. and Lumbard, K. (2021). Confidence intervals for difference in proportions for matched "
        "pairs compatible with exact McNemar's or sign tests. Statistics in Medicine, 40(5), 1147-1159."
    ),
    "Fisher, 1935": ("Fisher, R. A. (1935). The Design of Experiments. Oliver and Boyd."),
    "Friedman, 1937": (
        "Friedman, M. (1937). The use of ranks to avoid the assumption of normality implicit in the "
        "analysis of variance. Journal of the American Statistical Association, 32(200), 675-701."
    ),
    "Harrell, Lee and Mark, 1996": (
        "Harrell, F. E., Lee, K. L. and Mark, D. B. (1996). Multivariable prognostic models: issues in "
        "developing models, evaluating assumptions and adequacy, and measuring and reducing errors. "
        "Statistics in Medicine, 15(4), 361-387."
    ),
    "Harvey, Leybourne and Newbold, 1997": (
        "Harvey, D., Leybourne, S. and Newbold, P. (1997). Testing the equality of prediction mean squared "
        "errors. International Journal of Forecasting, 13(2), 281-291."
    ),
    "Holm, 1979": (
        "Holm, S. (1979). A simple sequentially rejective multiple test procedure. Scandinavian Journal of "
        "Statistics, 6(2), 65-70."
    ),
    "Lazarus, Lewis, Stock and Watson, 2018": (
        "Lazarus, E., Lewis, D. J., Stock, J. H. and Watson, M. W. (2018). HAR inference: recommendations "
        "for practice. Journal of Business & Economic Statistics, 36(4), 541-559."
    ),
    "McNemar, 1947": (
        "McNemar, Q. (1947). Note on the sampling error of the difference between correlated proportions "
        "or percentages. Psychometrika, 12(2), 153-157."
    ),
    "Nadeau and Bengio, 2003": (
        "Nadeau, C. and Bengio, Y. (2003). Inference for the generalization error. Machine Learning, "
        "52(3), 239-281."
    ),
    "Pedregosa et al., 2011": (
        "Pedregosa, F. et al. (2011). Scikit-learn: machine learning in Python. Journal of Machine "
        "Learning Research, 12, 2825-2830."
    ),
    "Schuirmann, 1987": (
        "Schuirmann, D. J. (1987). A comparison of the two one-sided tests procedure and the power "
        "approach for assessing the equivalence of average bioavailability. Journal of Pharmacokinetics "
        "and Biopharmaceutics, 15(6), 657-680."
    ),
    "Student, 1908": ("Student (1908). The probable error of a mean. Biometrika, 6(1), 1-25."),
    "Tsamardinos et al., 2018": (
        "Tsamardinos, I., Greasidou, E. and Borboudakis, G. (2018). Bootstrapping the out-of-sample "
        "predictions for efficient and accurate cross-validation. Machine Learning, 107, 1895-1922."
    ),
    "Varma and Simon, 2006": (
        "Varma, S. and Simon, R. (2006). Bias in error estimation when using cross-validation for model "
        "selection. BMC Bioinformatics, 7, 91."
    ),
    "Wilcoxon, 1945": (
        "Wilcoxon, F. (1945). Individual comparisons by ranking methods. Biometrics Bulletin, 1(6), 80-83."
    ),
    "Wilson, 1927": (
        "Wilson, E. B. (1927). Probable inference, the law of succession, and statistical inference. "
        "Journal of the American Statistical Association, 22(158), 209-212."
    ),
}


def citation(reference: str | None) -> str:
    """` (Wilcoxon, 1945)` from `Wilcoxon (1945)`."""
    return f" ({reference.replace(' (', ', ').replace(')', '')})" if reference else ""


def cited_in(text: str) -> list[str]:
    return [full for short, full in REFERENCES.items() if short in text]
