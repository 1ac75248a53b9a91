"""Small EPUB and PDF files, built byte by byte."""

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


def pdf(pages, outline=()):
    """A page is a list of (x, y, text), set in 10-point Courier. The outline pairs labels with pages."""
    first_page, first_mark = 5, 5 + 2 * len(pages)
    marks = f"/First {first_mark} 0 R /Last {first_mark + len(outline) - 1} 0 R" if outline else ""
    kids = " ".join(f"{first_page + 2 * n} 0 R" for n in range(len(pages)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R /Outlines 4 0 R >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} /MediaBox [0 0 595 842] >>",
        "<< /Type /Font /Subtype /Type1 /BaseFont /Courier /Encoding /WinAnsiEncoding >>",
        f"<< /Type /Outlines {marks} >>",
    ]
    for lines in pages:
        stream = "\n".join(f"BT /F1 10 Tf {x} {y} Td ({text}) Tj ET" for x, y, text in lines)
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
