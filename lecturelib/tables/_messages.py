"""What `read_table` tells the reader, in both languages."""

from lecturelib._language import Text

ROW = Text("row", "fila")
DATA_ROW = Text("data row", "fila de datos")
INDEX = Text("index", "índice")


def _cell(en: str, es: str) -> Text:
    return Text(
        "Column {name!r} holds {value!r} ({row}), " + en,
        "La columna {name!r} contiene {value!r} ({row}), " + es,
    )


NO_FILE = Text(
    "{path!r} is not a file on this computer. The current folder is {folder}.",
    "{path!r} no es un archivo de este equipo. La carpeta actual es {folder}.",
)
EMPTY_FILE = Text("The file is empty.", "El archivo está vacío.")
NOT_A_TABLE = Text(
    "{path!r} is neither a sound xlsx workbook nor text in UTF-8, UTF-16 or cp1252 with no NUL "
    "bytes. Save it as xlsx or CSV UTF-8.",
    "{path!r} no es un libro xlsx válido ni texto en UTF-8, UTF-16 o cp1252 sin bytes NUL. "
    "Guárdalo como xlsx o CSV UTF-8.",
)
TOO_LARGE = Text(
    "The limits are {mb} MB, unpacked, and {millions} million cells. Take a random part.",
    "Los límites son {mb} MB, sin comprimir, y {millions} millones de celdas. Toma una parte.",
)
UNUSED = Text(
    "The options {options} do not apply to this kind of table.",
    "Las opciones {options} no se aplican a esta clase de tabla.",
)
BAD_MARK = Text("decimal is '.' or ',', not {value!r}.", "decimal es '.' o ',', no {value!r}.")
WHICH_SHEET = Text(
    "Give sheet_name=..., one of {sheets}.", "Indica sheet_name=..., una de {sheets}."
)
QUOTES = Text(
    "Row {row} has a quotation mark out of place, or never closed ({error}).",
    "La fila {row} tiene unas comillas fuera de lugar o sin cerrar ({error}).",
)
LONG_ROW = Text(
    "Row {row} has {value!r} beyond the last column, {name!r}. Name that column or, if a cell "
    "holds the separator, put it in quotes.",
    "La fila {row} tiene {value!r} tras la última columna, {name!r}. Da nombre a esa columna o, "
    "si una celda contiene el separador, ponla entre comillas.",
)
SHORT_ROW = Text(
    "Row {row} has {count} cells and not {usual}. Add a separator for each empty cell.",
    "La fila {row} tiene {count} celdas y no {usual}. Añade un separador por cada celda vacía.",
)
NO_COLUMN = Text(
    "No column is called {name!r}. The nearest names are {nearest}.",
    "Ninguna columna se llama {name!r}. Los nombres más parecidos son {nearest}.",
)
NO_FEATURES = Text(
    "No column is left from which to predict {name!r}.",
    "No queda ninguna columna con la que predecir {name!r}.",
)
ONE_CLASS = Text(
    "Two classes are needed, but {name!r} has {classes} in {rows} labelled rows.",
    "Hacen falta dos clases, pero {name!r} tiene {classes} en {rows} filas etiquetadas.",
)
LEAK = Text(
    "Column {name!r} is the label {label!r} again, a leak: add it to drop=[...], or to "
    "keep=[...] if it is known before the label.",
    "La columna {name!r} repite la etiqueta {label!r}, una fuga: añádela a drop=[...], o a "
    "keep=[...] si se conoce antes que la etiqueta.",
)
IDENTIFIER = Text(
    "Column {name!r} looks like an identifier ({count} different values in {rows} rows): add it "
    "to drop=[...], or to keep=[...] if it describes the case.",
    "La columna {name!r} parece un identificador ({count} valores distintos en {rows} filas): "
    "añádela a drop=[...], o a keep=[...] si describe el caso.",
)
RARE_CLASS = _cell(
    "a class of size {count}. Is it misspelt, or is this column a measurement? If it marks a "
    "gap, give na_values=[{value!r}]; if it is right, keep=[{name!r}].",
    "una clase de tamaño {count}. ¿Está mal escrita, o esta columna es una medida? Si marca un "
    "hueco, indica na_values=[{value!r}]; si es correcta, keep=[{name!r}].",
)
NA_LABEL = _cell(
    "and often. If it marks a gap, give na_values=['NA']; if a class, keep_default_na=False.",
    "y a menudo. Si marca un hueco, indica na_values=['NA']; si una clase, keep_default_na=False.",
)
NOT_A_NUMBER = _cell(
    "which is not a number. Mend it or, if it marks a gap, give na_values=[{value!r}]. Otherwise "
    "add the column to drop=[...], or to keep=[...] if it holds categories.",
    "que no es un número. Corrígelo o, si marca un hueco, indica na_values=[{value!r}]. Si no, "
    "añade la columna a drop=[...], o a keep=[...] si contiene categorías.",
)
DATES = _cell(
    "a date or a time. Turn the column into a number, such as an age, or add it to drop=[...].",
    "una fecha u hora. Convierte la columna en un número, como una edad, o añádela a drop=[...].",
)
AMBIGUOUS = _cell(
    "whose mark may set off decimals or thousands. Give decimal='.' or decimal=','.",
    "cuyo signo puede separar decimales o miles. Indica decimal='.' o decimal=','.",
)
OTHER_MARK = _cell(
    "but its decimal mark is {mark!r}. Write all its numbers in one way.",
    "pero su separador decimal es {mark!r}. Escribe todos sus números de la misma forma.",
)
UNITS = _cell(
    "whose unit is not that of the other cells. Write them all in one unit.",
    "cuya unidad no es la de las demás celdas. Escríbelas todas en la misma unidad.",
)
INFINITE = _cell(
    "which is not finite. Mend it, or give na_values=[{value!r}] to make it a gap.",
    "que no es finito. Corrígelo, o indica na_values=[{value!r}] para que sea un hueco.",
)

OUTSIDE = Text(
    "Rows left out as titles, totals or notes: {rows}.",
    "Filas omitidas por ser títulos, totales o notas: {rows}.",
)
UNLABELLED = Text(
    "Left out {count} rows with no {name!r} (the first: {row}).",
    "Se omitieron {count} filas sin {name!r} (la primera: {row}).",
)
EMPTY_COLUMN = Text("Left out the empty column {name!r}.", "Se omitió la columna vacía {name!r}.")
MERGED = Text(
    "Merged {merged} in {name!r}. If case matters, add the column to keep=[...].",
    "Se unió {merged} en {name!r}. Si las mayúsculas importan, añade la columna a keep=[...].",
)
NA_CATEGORY = Text(
    "'NA' is a category of {name!r}. If it marks a gap, give na_values=['NA'].",
    "'NA' es una categoría de {name!r}. Si marca un hueco, indica na_values=['NA'].",
)
REPEATED = Text(
    "{count} rows repeat another: if they are copies, the errors will look too low.",
    "{count} filas repiten otra: si son copias, los errores parecerán demasiado bajos.",
)
