//! Pages as PDF.

use std::io::Write;

use flate2::write::ZlibEncoder;
use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Filter, Name, Pdf, Rect, Ref, Str, TextStr};

use super::helvetica;
use super::page::{Align, DASHES, PALE_GREY, PageContent, Point};
use crate::write::drawing::{Ribbon, RibbonStyle};

const FONTS: [Name; 2] = [Name(b"Helvetica"), Name(b"Helvetica-Bold")];

pub fn write(
    title: &str,
    (width, height): Point,
    pages: impl Iterator<Item = PageContent>,
) -> Vec<u8> {
    let (mut pdf, mut next) = (Pdf::new(), Ref::new(1));
    let [catalog, tree, info, regular, bold] = std::array::from_fn(|_| next.bump());
    let fonts = FONTS.into_iter().zip([regular, bold]);
    pdf.catalog(catalog).pages(tree);
    pdf.document_info(info).title(TextStr(if title.is_empty() { "Sudoku" } else { title }));
    for (name, id) in fonts.clone() {
        pdf.type1_font(id).base_font(name).encoding_predefined(Name(b"WinAnsiEncoding"));
    }
    let mut kids = Vec::new();
    for page in pages {
        let (id, contents) = (next.bump(), next.bump());
        pdf.stream(contents, &deflated(&draw(&page, height))).filter(Filter::FlateDecode);
        let mut page = pdf.page(id);
        page.parent(tree).media_box(Rect::new(0.0, 0.0, width, height)).contents(contents);
        page.resources().fonts().pairs(fonts.clone());
        kids.push(id);
    }
    pdf.pages(tree).count(kids.len() as i32).kids(kids);
    pdf.finish()
}

fn draw(page: &PageContent, height: f32) -> Vec<u8> {
    let mut content = Content::new();
    content.set_fill_gray(PALE_GREY).set_line_cap(LineCapStyle::ProjectingSquareCap);
    for &((x, y), side) in &page.squares {
        content.rect(x, height - y - side, side, side).fill_nonzero();
    }
    page.under.iter().for_each(|it| draw_ribbon(&mut content, it, height));
    for strokes in &page.strokes {
        content.set_line_width(strokes.weight).set_stroke_gray(strokes.shade);
        for [from, to] in &strokes.lines {
            content.move_to(from.0, height - from.1).line_to(to.0, height - to.1);
        }
        content.stroke();
    }
    page.over.iter().for_each(|it| draw_ribbon(&mut content, it, height));
    for (text, (x, y), align) in &page.texts {
        let x = match align {
            Align::Start => *x,
            Align::Middle => x - text.width() / 2.0,
            Align::End => x - text.width(),
        };
        let font = FONTS[usize::from(text.is_bold)];
        content.set_fill_gray(text.shade).begin_text().set_font(font, text.size);
        content.next_line(x, height - y).show(Str(&helvetica::encode(&text.content).0)).end_text();
    }
    content.finish().into_vec()
}

fn draw_ribbon(content: &mut Content, ribbon: &Ribbon, height: f32) {
    let [_, red, green, blue] = ribbon.ink.to_be_bytes().map(|it| f32::from(it) / 255.0);
    content.save_state().set_stroke_rgb(red, green, blue).set_line_width(ribbon.width);
    match ribbon.style {
        RibbonStyle::Round => {
            content.set_line_cap(LineCapStyle::RoundCap).set_line_join(LineJoinStyle::RoundJoin)
        }
        RibbonStyle::Square => content,
        RibbonStyle::Dashed => content
            .set_line_cap(LineCapStyle::ButtCap)
            .set_dash_pattern(DASHES.map(|it| it * ribbon.width), 0.0),
    };
    for (index, (x, y)) in ribbon.path().enumerate() {
        if index == 0 {
            content.move_to(x, height - y)
        } else {
            content.line_to(x, height - y)
        };
    }
    content.stroke().restore_state();
}

fn deflated(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), flate2::Compression::default());
    encoder.write_all(bytes).and_then(|()| encoder.finish()).expect("writing to memory cannot fail")
}
