"""Writes small PDFs for tests."""

import ctypes
import io

import pypdfium2
from pypdfium2 import raw


def pdf_of(*pages):
    """Each page is a text of lines."""
    pdf, content = pypdfium2.PdfDocument.new(), io.BytesIO()
    for text in pages:
        page = pdf.new_page(600, 800)
        for place, line in enumerate(text.splitlines()):
            shown = raw.FPDFPageObj_NewTextObj(pdf, b"Helvetica", 11)
            wide = f"{line}\0".encode("utf-16-le")
            raw.FPDFText_SetText(shown, ctypes.cast(wide, raw.FPDF_WIDESTRING))
            raw.FPDFPageObj_Transform(shown, 1, 0, 0, 1, 50, 750 - 14 * place)
            raw.FPDFPage_InsertObject(page, shown)
        page.gen_content()
    pdf.save(content)
    pdf.close()
    return content.getvalue()
