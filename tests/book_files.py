"""Small EPUB, docx and PDF files, built byte by byte."""

import io
import zipfile

CONTAINER = (
    '<container xmlns="urn:oasis:names:tc:opendocument:xmlns:container">'
    '<rootfiles><rootfile full-path="book/package.opf"/></rootfiles></container>'
)


def zipped(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def xhtml(body):
    return (
        '<?xml version="1.0"?><html xmlns="http://www.w3.org/1999/xhtml" xmlns:epub="http://www.idpf.org/2007/ops">'
        f"<head><title/></head><body>{body}</body></html>"
    )


def epub_members(bodies, contents=(), version=3):
    """`contents` pairs labels with links such as "part%200.xhtml#here"."""
    items = "".join(
        f'<item id="p{n}" href="part%20{n}.xhtml" media-type="application/xhtml+xml"/>' for n in range(len(bodies))
    )
    if version == 3:
        items += '<item id="toc" href="toc" properties="nav" media-type="application/xhtml+xml"/>'
        links = "".join(f'<li><a href="{link}">{label}</a></li>' for label, link in contents)
        navigation = xhtml(f'<nav epub:type="toc"><ol>{links}</ol></nav>')
    else:
        items += '<item id="toc" href="toc" media-type="application/x-dtbncx+xml"/>'
        points = "".join(
            f'<navPoint><navLabel><text>{label}</text></navLabel><content src="{link}"/></navPoint>'
            for label, link in contents
        )
        navigation = f'<ncx xmlns="http://www.daisy.org/z3986/2005/ncx/"><navMap>{points}</navMap></ncx>'
    spine = "".join(f'<itemref idref="p{n}"/>' for n in range(len(bodies)))
    package = (
        '<package xmlns="http://www.idpf.org/2007/opf"><metadata xmlns:dc="http://purl.org/dc/elements/1.1/">'
        "<dc:title>The Flats</dc:title><dc:creator>A Lady</dc:creator></metadata>"
        f"<manifest>{items}</manifest><spine>{spine}</spine></package>"
    )
    return {
        "mimetype": "application/epub+zip",
        "META-INF/container.xml": CONTAINER,
        "book/package.opf": package,
        "book/toc": navigation,
        **{f"book/part {n}.xhtml": xhtml(body) for n, body in reversed(list(enumerate(bodies)))},
    }


def word_paragraph(text="", properties="", runs=""):
    return f'<w:p><w:pPr>{properties}</w:pPr><w:r><w:t xml:space="preserve">{text}</w:t></w:r>{runs}</w:p>'


def docx_file(body, strict=False, **parts):
    """`parts` are the contents of others, such as `styles` and `numbering`."""
    home = "http://purl.oclc.org/ooxml" if strict else "http://schemas.openxmlformats.org"
    main, kinds = ("main", "relationships") if strict else ("2006/main", "2006/relationships")
    spaces = (
        f'xmlns:w="{home}/wordprocessingml/{main}" '
        'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
    )

    def listing(targets):
        links = (f'<Relationship Type="{home}/officeDocument/{kinds}/{kind}" Target="{to}"/>' for kind, to in targets)
        space = "http://schemas.openxmlformats.org/package/2006/relationships"
        return f'<Relationships xmlns="{space}">{"".join(links)}</Relationships>'

    return zipped(
        {
            "_rels/.rels": listing([("officeDocument", "/word/document2.xml")]),
            "word/_rels/document2.xml.rels": listing((name, f"{name}.xml") for name in parts),
            "word/document2.xml": f"<w:document {spaces}><w:body>{body}</w:body></w:document>",
            **{f"word/{name}.xml": f"<w:{name} {spaces}>{content}</w:{name}>" for name, content in parts.items()},
        }
    )


def _printed(x, y, text, size=10):
    return f"BT /F1 {size} Tf {x} {y} Td ({text}) Tj ET"


def pdf(pages, outline=(), matrix="1 0 0 1 0 0", rotate=0):
    """A page is a list of (x, y, text) in 10-point Courier, or of (x, y, text, size).

    The outline pairs labels with pages.
    """
    first_page, first_mark = 5, 5 + 2 * len(pages)
    marks = f"/First {first_mark} 0 R /Last {first_mark + len(outline) - 1} 0 R" if outline else ""
    kids = " ".join(f"{first_page + 2 * n} 0 R" for n in range(len(pages)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R /Outlines 4 0 R >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} /MediaBox [0 0 842 842] /Rotate {rotate} >>",
        "<< /Type /Font /Subtype /Type1 /BaseFont /Courier /Encoding /WinAnsiEncoding >>",
        f"<< /Type /Outlines {marks} >>",
    ]
    for lines in pages:
        stream = "\n".join([f"{matrix} cm", *(_printed(*line) for line in lines)])
        objects += [
            f"<< /Type /Page /Parent 2 0 R /Resources << /Font << /F1 3 0 R >> >> /Contents {len(objects) + 2} 0 R >>",
            f"<< /Length {len(stream)} >>\nstream\n{stream}\nendstream",
        ]
    for n, (label, page) in enumerate(outline):
        following = f"/Next {first_mark + n + 1} 0 R" if n + 1 < len(outline) else ""
        objects.append(f"<< /Title ({label}) /Parent 4 0 R {following} /Dest [{first_page + 2 * page} 0 R /Fit] >>")
    file, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(file):010} 00000 n \n"
        file += f"{number} 0 obj\n{content}\nendobj\n"
    trailer = f"trailer\n<< /Size {len(objects) + 1} /Root 1 0 R >>\nstartxref\n{len(file)}\n%%EOF\n"
    return (file + table + trailer).encode("cp1252")
