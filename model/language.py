"""Translation. Catalogues go in model/locale/<language>/LC_MESSAGES/plyground.mo."""

import gettext
from pathlib import Path

_catalogue = gettext.translation("plyground", Path(__file__).parent / "locale", fallback=True)

_ = _catalogue.gettext
ngettext = _catalogue.ngettext
