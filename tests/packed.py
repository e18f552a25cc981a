"""Opens the data that a report or a notebook's cell holds compressed."""

import base64
import gzip
import html
import re


def unpacked(page):
    packed = re.search('id="content">"(.*?)"', html.unescape(page))[1]
    return gzip.decompress(base64.b64decode(packed)).decode()
