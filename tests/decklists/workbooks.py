"""Makes workbooks for tests."""

import io

import xlsxwriter


def xlsx(sheets, finish=lambda workbook: None):
    """`sheets` has each sheet's rows by its name. `finish` may then change the workbook."""
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as workbook:
        for name, rows in sheets.items():
            worksheet = workbook.add_worksheet(name)
            for index, row in enumerate(rows):
                worksheet.write_row(index, 0, row)
        finish(workbook)
    return file.getvalue()
