"""How large a plan may be. The caller can raise a limit; a spec cannot."""

from attrs import frozen

from valdsl.diagnostics import Span, error


@frozen(kw_only=True)
class Limits:
    spec_bytes: int = 1_000_000
    nesting: int = 50
    use_depth: int = 10
    candidates: int = 10_000
    splits: int = 1_000_000
    fits: int = 10_000_000
    pairs: int = 1_000
    prediction_bytes: int = 2_000_000_000
    levels: int = 1_000

    def check(self, limit: str, amount: int, what: str, span: Span | None = None) -> None:
        """Refuse an `amount` above the named limit. `what` is a sentence with `{}` for the amount."""
        allowed = getattr(self, limit)
        if amount > allowed:
            shown = f"{amount:,}" if amount < 10**18 else "over 10^18"
            raise error(
                "too-large",
                f"{what.replace('{}', shown, 1)}; the limit is {allowed:,}",
                f"make it smaller, or raise the limit: `--limit {limit}=N`, or `limits=Limits({limit}=N)`",
                span,
            )


DEFAULT_LIMITS = Limits()
