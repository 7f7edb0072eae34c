"""What Roomwise refuses, each well above what people really bring. docs/limits.md lists them."""

FILE_BYTES = 200 * 2**20  # Sweet Home 3D files carry their textures and models
UNPACKED_BYTES = 50 * 2**20  # the one entry that is read from an archive
DESCRIPTION_CHARS = 20_000
QUESTION_CHARS = 4_000
LABEL_CHARS = 200
ROOMS_PER_FILE = 500
OBJECTS_PER_ROOM = 1_000
OPENINGS_PER_ROOM = 200
OUTLINE_POINTS = 2_000
NESTING = 50
STATEMENTS = 3_000_000  # in an RDF file
GRAPH_ROWS = 200  # in the answer to a question across the graph
GRAPH_FILTERS = 60
ROOMS_JUDGED = 30  # to find the cosiest, say
DOCUMENT_CHARS = 1_000_000
DOCUMENT_PAGES = 1_000
SENTIMENT_CHARS = 20_000
ASPECT_TOKENS = 96  # also how much of a sentence is read round its aspect
FEEDBACK_CHARS = 2_000_000  # of the comments in one file
REMARKS = 2_000  # on one room, in its file or description
TABLE_ROWS = 100_000
TABLE_COLUMNS = 500
IMPORT_NOTES = 1_000  # failed rows that are listed one by one
LAYOUT_ITEMS = 80  # asked for in one layout
LAYOUT_PIECES = 150  # that stand on the floor, with the doors and windows
PICTURE_PIXELS = 120_000_000  # a phone's 108-megapixel mode
PHOTOS_PER_ROOM = 24
REGIONS_PER_PHOTO = 100
VIDEO_SECONDS = 30 * 60
VIDEO_PIXELS = 8_192 * 4_320  # in a frame
ROOM_SPAN_M = 200.0
ROOM_HEIGHT_M = 30.0
OBJECT_SPAN_M = 30.0
COORDINATE_M = 10_000.0

FEWEST_EXAMPLES = 20  # to learn a classifier from
EXAMPLES_PER_LABEL = 5  # a label with fewer is left out
LABEL_HISTORY = 5  # earlier labels that a node keeps, for when runs are taken back
LEARNT_LABELS = 500
LEARNT_EXAMPLES = 20_000  # past this, a sample is learnt from

QUERY_CHARS = 20_000
QUERY_ROWS = 10_000
QUERY_SECONDS = 15
QUERY_RESULT_BYTES = 20 * 2**20
QUERY_MEMORY_BYTES = 2 * 2**30
QUERIES_AT_ONCE = 4
GRAPH_NODES = 100  # in one search, or one page of neighbours

UPLOAD_BYTES = FILE_BYTES + 2**20  # a request's files, with their wrapping
JSON_BYTES = 20 * 2**20
PAGE_ROWS = 1_000
LONG_REQUESTS = 24  # questions, uploads and other work at once
CONNECTIONS = 500
