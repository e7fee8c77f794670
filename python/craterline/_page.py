from dataclasses import dataclass, field


@dataclass
class Page:
    """What `Game.show` gives. A notebook shows it when it is a cell's last value, or is given to `display`."""

    html: str = field(repr=False)
    height: int = 600

    def _repr_html_(self) -> str:
        # Only these two need escaping in an attribute, and the page's megabytes have neither.
        source = self.html.replace("&", "&amp;").replace('"', "&quot;")
        return (f'<iframe title="Craterline" srcdoc="{source}" allow="fullscreen" '
                f'style="width: 100%; height: {int(self.height)}px; border: 0"></iframe>')
