"""What Roomwise refuses, each well above what people really bring. docs/limits.md lists them."""

# Files
FILE_BYTES = 200 * 2**20  # Sweet Home 3D files carry their textures and models
UNPACKED_BYTES = 50 * 2**20  # the one entry that is read from an archive
NESTING = 50
TABLE_ROWS = 100_000
TABLE_COLUMNS = 500
IMPORT_NOTES = 1_000  # failed rows that are listed one by one
DOCUMENT_CHARS = 1_000_000
DOCUMENT_PAGES = 1_000
SENTIMENT_CHARS = 20_000
FEEDBACK_CHARS = 2_000_000  # of the comments in one file
ASPECT_TOKENS = 96  # also how much of a sentence is read round its aspect
STATEMENTS = 3_000_000  # in an RDF file
EXPORT_PACKING = 200  # how many times its own size a gzipped export on the disk may unpack to
SCAN_POINTS = 20_000_000  # a phone's densest export of a room has about 5 million
SCAN_TRIANGLES = 8_000_000
MODEL_PARTS = 100_000  # placed meshes in a model, or elements in a building
MODEL_BYTES = 500 * 2**20  # of a model's shapes and textures, unpacked
MODEL_SECONDS = 180  # to parse an IFC, USD or Draco file
MODEL_MEMORY_BYTES = 6 * 2**30

# Pictures and videos
PICTURE_PIXELS = 120_000_000  # a phone's 108-megapixel mode
PHOTOS_PER_ROOM = 24
LEAST_PHOTO_SIDE = 64
KEPT_PHOTO_SIDE = 1_280  # pixels; a larger photo is reduced
REGIONS_PER_PHOTO = 100
VIDEO_SECONDS = 30 * 60
VIDEO_PIXELS = 8_192 * 4_320  # in a frame
GAZE_FRAMES = 200  # of a video; a longer one is sampled more thinly
RATED_FRAMES = 120
SIGN_MEANINGS = 60  # in one design
SIGN_PROPORTION = 12  # a sign's length over its breadth
SIGN_NAME_CHARS = 80
SIGN_FRAMES = 6_000  # of a video; a longer one is sampled more thinly
SIGN_GAZE_FRAMES = 20
SIGN_PHOTOS = 1_000  # to learn a design with
FEWEST_PARTICIPANTS = 3  # in a study: to learn from, to stop by and to test on
STUDY_FILES = 5_000
STUDY_VIDEO_SECONDS = 5 * 60
STUDY_SECONDS = 2 * 60 * 60  # of all its videos
TRACKER_BYTES = 2 * 2**30  # one export can hold a whole study

# Rooms
ROOMS_PER_FILE = 500
OBJECTS_PER_ROOM = 1_000
OPENINGS_PER_ROOM = 200
OUTLINE_POINTS = 2_000
ROOM_SPAN_M = 200.0
ROOM_HEIGHT_M = 30.0
OBJECT_SPAN_M = 30.0
COORDINATE_M = 10_000.0
LABEL_CHARS = 200
DESCRIPTION_CHARS = 20_000
REMARKS = 2_000  # on one room, in its file or description
LAYOUT_ITEMS = 80  # asked for in one layout
LAYOUT_PIECES = 150  # that stand on the floor, with the doors and windows

# Questions and queries
QUESTION_CHARS = 4_000
GRAPH_ROWS = 200  # in the answer to a question across the graph
GRAPH_FILTERS = 60
GRAPH_SCANNED = 100_000  # rows that are sifted further, as products are for whether they fit
ROOMS_JUDGED = 250  # to find the cosiest, say
QUERY_CHARS = 20_000
QUERY_ROWS = 10_000
QUERY_SECONDS = 15
QUERY_RESULT_BYTES = 20 * 2**20
QUERY_MEMORY_BYTES = 2 * 2**30
QUERIES_AT_ONCE = 4
FEWEST_EXAMPLES = 20  # to learn a classifier from
EXAMPLES_PER_LABEL = 5  # a label with fewer is left out
LEARNT_LABELS = 500
LEARNT_EXAMPLES = 20_000  # past this, a sample is learnt from
LABEL_HISTORY = 5  # earlier labels that a node keeps, for when runs are taken back

# The server
GRAPH_NODES = 100  # in one search, or one page of neighbours
UPLOAD_BYTES = FILE_BYTES + 2**20  # a request's files, with their wrapping
JSON_BYTES = 20 * 2**20
PAGE_ROWS = 1_000
LONG_REQUESTS = 24  # questions, uploads and other work at once
UPLOADS_AT_ONCE = 3  # of those; the others wait their turn
UPLOAD_BYTES_HELD = 2**30  # by all that are being read or are waiting
CONNECTIONS = 500
