"""Saved RSS and Atom feeds."""

import pytest

from xcoref.core.errors import InputError

RSS = """<?xml version="1.0" encoding="{encoding}"?>
<rss version="2.0" xmlns:content="http://purl.org/rss/1.0/modules/content/"><channel><title>Tarn Post</title>
<item><title>Dam &amp; wall hold</title><pubDate>Mon, 03 May 2021 23:30:00 -0500</pubDate>
<description>A summary.</description>
<content:encoded><![CDATA[<p>The dam held.</p><p>The café stayed dry.</p>]]></content:encoded></item>
<item><title>Gates shut</title><pubDate>Tue, 04 May 2021 07:00:00 GMT</pubDate>
<description>The gates were shut.</description></item></channel></rss>"""
ATOM = """<feed xmlns="http://www.w3.org/2005/Atom"><title>Tarn Post</title>
<entry><title>Dam &amp; wall hold</title><published>2021-05-03T23:30:00-05:00</published>
<updated>2021-06-01T00:00:00Z</updated>
<content type="html">&lt;p>The dam held.&lt;/p>&lt;p>The café stayed dry.&lt;/p></content></entry>
<entry><title>Gates shut</title><updated>2021-05-04T07:00:00Z</updated>
<summary>The gates were shut.</summary></entry></feed>"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "windows-1252"])
@pytest.mark.parametrize(("name", "feed"), [("a.rss", RSS), ("a.xml", RSS), ("a.atom", ATOM)], ids="123")
def test_each_entry_is_an_article_of_the_feeds_outlet(read, name, feed, encoding):
    topic = read(name, feed.format(encoding=encoding).encode(encoding))
    assert [(a.text, a.outlet, a.date) for a in topic.articles] == [
        ("Dam & wall hold\n\nThe dam held.\n\nThe café stayed dry.", "Tarn Post", "2021-05-03"),
        ("Gates shut\n\nThe gates were shut.", "Tarn Post", "2021-05-04"),
    ]
    assert "only a description for 1 of 2" in topic.intake[1].detail


def test_a_feed_that_is_cut_off_says_so(read):
    topic = read("a.rss", RSS.format(encoding="utf-8").partition("<description>The gates")[0])
    assert "cut off" in topic.intake[-1].detail


@pytest.mark.parametrize("content", ["<books><book>One</book></books>", "a.txt", ""])
def test_other_xml_is_refused(read, content):
    with pytest.raises(InputError, match="not an RSS or Atom feed"):
        read("a.xml", content)


def test_an_entity_cannot_read_a_file(read, tmp_path):
    (tmp_path / "private").write_text("walrus")
    doctype = f'<!DOCTYPE rss [<!ENTITY x SYSTEM "{(tmp_path / "private").as_uri()}">]>\n<rss'
    feed = RSS.format(encoding="utf-8").replace("<rss", doctype).replace("were shut", "&x;")
    assert not any("walrus" in article.text for article in read("a.rss", feed).articles)
