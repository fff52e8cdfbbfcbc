"""The video files that Maneuvra accepts."""

VIDEO_SUFFIXES = frozenset(
    {".mp4", ".m4v", ".mov", ".3gp", ".mkv", ".webm", ".avi", ".wmv", ".asf", ".flv", ".ogv", ".mxf", ".dv"}
    | {".mpg", ".mpeg", ".vob", ".ts", ".mts", ".m2ts"}
)

# FFmpeg's names for their demuxers. Each reads only the file it is given, unlike hls, dash, concat and the like.
CONTAINERS = ("mov", "matroska", "avi", "asf", "flv", "ogg", "mxf", "dv", "mpeg", "mpegts")
