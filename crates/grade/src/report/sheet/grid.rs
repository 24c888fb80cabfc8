//! A sheet's cells. What is not set is written as it came, in the same encoding.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use engine::base::text::{canonical, is_unsafe, sniff};
use std::cmp::Reverse;
use std::io;
use std::ops::Range;

/// A spreadsheet may have saved the sheet again with its own.
const DELIMITERS: [u8; 3] = [b',', b';', b'\t'];
/// A title above the headings has fewer cells.
const LEAST_WIDTH: usize = 3;
const LINE_ENDS: [char; 2] = ['\r', '\n'];

struct Row {
    /// In the text, without the line's end.
    span: Range<usize>,
    cells: Vec<String>,
    /// The cells as they are compared.
    plain: Vec<String>,
    is_changed: bool,
}

pub struct Grid {
    name: String,
    byte_order_mark: Vec<u8>,
    encoding: &'static Encoding,
    text: String,
    pub delimiter: u8,
    rows: Vec<Row>,
}

impl Grid {
    pub fn read(name: &str, bytes: &[u8]) -> Result<Self, String> {
        let (mut encoding, mark) = sniff(bytes);
        let (byte_order_mark, bytes) = bytes.split_at(mark);
        // Windows-1252 gives back every byte, so text in another code page is kept too.
        if encoding == UTF_8 && str::from_utf8(bytes).is_err() {
            encoding = WINDOWS_1252;
        }
        let text = encoding.decode_without_bom_handling(bytes).0.into_owned();
        if text.contains('\0') {
            return Err(format!("{name}: this is not a CSV file; export the sheet again, or save it as CSV"));
        }
        // Names, dates and comments hold commas too, so the right one is that which splits the headings.
        let fit = |rows: &[Row]| {
            let first = rows.iter().find(|row| row.cells.len() >= LEAST_WIDTH)?;
            Some((Reverse(first.span.start), first.cells.len()))
        };
        let readings = DELIMITERS.map(|delimiter| (delimiter, rows_of(&text, delimiter)));
        let (delimiter, rows) =
            readings.into_iter().rev().max_by_key(|(_, rows)| fit(rows)).expect("there are three");
        Ok(Self {
            name: name.into(),
            byte_order_mark: byte_order_mark.into(),
            encoding,
            text,
            delimiter,
            rows,
        })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    /// Without the empty cells at the row's end.
    pub fn width(&self, row: usize) -> usize {
        self.rows[row].plain.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
    }

    /// Trimmed, in one spelling, and without the marks of right-to-left text.
    pub fn cell(&self, row: usize, column: usize) -> &str {
        self.rows[row].plain.get(column).map_or("", String::as_str)
    }

    pub fn verbatim(&self, row: usize, column: usize) -> &str {
        self.rows[row].cells.get(column).map_or("", String::as_str)
    }

    pub fn find(&self, row: usize, text: &str) -> Option<usize> {
        self.rows[row].plain.iter().position(|cell| cell.eq_ignore_ascii_case(text))
    }

    /// "sheet.csv:3: message"
    pub fn error(&self, row: usize, message: &str) -> String {
        let before = &self.text[..self.rows.get(row).map_or(0, |row| row.span.start)];
        let line = 1 + before.matches('\n').count().max(before.matches('\r').count());
        format!("{}:{line}: {message}", self.name)
    }

    pub fn set(&mut self, row: usize, column: usize, text: &str) {
        let row = &mut self.rows[row];
        let width = row.cells.len().max(column + 1);
        row.cells.resize(width, String::new());
        row.plain.resize(width, String::new());
        row.cells[column] = text.into();
        row.plain[column] = plain(text);
        row.is_changed = true;
    }

    /// At the right of all cells.
    pub fn add_column(&mut self, headings: usize, heading: &str) -> usize {
        let column = self.rows[headings..].iter().map(|row| row.cells.len()).max().unwrap_or_default();
        for row in headings..self.rows.len() {
            self.set(row, column, if row == headings { heading } else { "" });
        }
        column
    }

    pub fn bytes(&self) -> io::Result<Vec<u8>> {
        let mut text = String::new();
        let mut copied = 0;
        for row in self.rows.iter().filter(|row| row.is_changed) {
            let mut writer = csv::WriterBuilder::new().delimiter(self.delimiter).from_writer(Vec::new());
            writer.write_record(&row.cells)?;
            let line = writer.into_inner().map_err(|error| error.into_error())?;
            text += &self.text[copied..row.span.start];
            text += String::from_utf8_lossy(&line).trim_end_matches(LINE_ENDS);
            copied = row.span.end;
        }
        text += &self.text[copied..];
        let mut bytes = self.byte_order_mark.clone();
        // encoding_rs writes no UTF-16.
        if self.encoding == UTF_16LE {
            bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes));
        } else if self.encoding == UTF_16BE {
            bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes));
        } else {
            bytes.extend_from_slice(&self.encoding.encode(&text).0);
        }
        Ok(bytes)
    }
}

fn plain(cell: &str) -> String {
    canonical(cell).replace(|c: char| is_unsafe(c) && !c.is_whitespace(), "").trim().into()
}

fn rows_of(text: &str, delimiter: u8) -> Vec<Row> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let mut rows = Vec::new();
    let mut record = csv::StringRecord::new();
    let mut start = 0;
    // Text in memory, with rows of any length, gives no error.
    while reader.read_record(&mut record).unwrap_or(false) {
        let next = reader.position().byte() as usize;
        let line = text[start..next].trim_start_matches(LINE_ENDS);
        let first = next - line.len();
        rows.push(Row {
            span: first..first + line.trim_end_matches(LINE_ENDS).len(),
            cells: record.iter().map(String::from).collect(),
            plain: record.iter().map(plain).collect(),
            is_changed: false,
        });
        start = next;
    }
    rows
}
