//! Pages as one SVG, each below the last.

use std::io::{self, Write};

use quick_xml::escape::escape;

use super::page::{DASHES, PALE_GREY, PageContent, Point};
use crate::text::printable;
use crate::write::drawing::{Ribbon, RibbonStyle};

pub fn write(
    out: &mut dyn Write,
    title: &str,
    (width, height): Point,
    pages: impl ExactSizeIterator<Item = PageContent>,
) -> io::Result<()> {
    let whole = height * pages.len() as f32;
    let head = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}pt\" height=\"{whole}pt\" \
         viewBox=\"0 0 {width} {whole}\" font-family=\"Helvetica, Arial, sans-serif\" \
         stroke-linecap=\"square\">\n<title>{}</title>\n\
         <rect width=\"{width}\" height=\"{whole}\" fill=\"#fff\"/>\n",
        escape(printable(if title.is_empty() { "Sudoku" } else { title })),
    );
    let pages = pages.enumerate().map(|(index, page)| draw(&page, height * index as f32));
    [head]
        .into_iter()
        .chain(pages)
        .chain(["</svg>\n".into()])
        .try_for_each(|it| out.write_all(it.as_bytes()))
}

fn colour(shade: f32) -> String {
    format!("#{0:02x}{0:02x}{0:02x}", (255.0 * shade) as u8)
}

fn ribbon(ribbon: &Ribbon) -> String {
    let spots: Vec<_> = ribbon.path().map(|(x, y)| format!("{x:.2},{y:.2}")).collect();
    let [dash, gap] = DASHES.map(|it| it * ribbon.width);
    let style = match ribbon.style {
        RibbonStyle::Round => r#" stroke-linecap="round" stroke-linejoin="round""#.into(),
        RibbonStyle::Square => String::new(),
        RibbonStyle::Dashed => {
            format!(r#" stroke-linecap="butt" stroke-dasharray="{dash:.2} {gap:.2}""#)
        }
    };
    let (spots, Ribbon { ink, width, .. }) = (spots.join(" "), ribbon);
    format!(
        "<polyline points=\"{spots}\" fill=\"none\" stroke=\"#{ink:06x}\" stroke-width=\"{width:.2}\"{style}/>\n"
    )
}

fn draw(page: &PageContent, top: f32) -> String {
    let mut svg = format!("<g transform=\"translate(0 {top:.2})\">\n");
    for ((x, y), side) in &page.squares {
        let fill = colour(PALE_GREY);
        svg += &format!(
            "<rect x=\"{x:.2}\" y=\"{y:.2}\" width=\"{side:.2}\" height=\"{side:.2}\" \
             fill=\"{fill}\"/>\n"
        );
    }
    svg.extend(page.under.iter().map(ribbon));
    for strokes in &page.strokes {
        let line = |[(x1, y1), (x2, y2)]: &[Point; 2]| format!("M{x1:.2} {y1:.2}L{x2:.2} {y2:.2}");
        let path: String = strokes.lines.iter().map(line).collect();
        let (stroke, weight) = (colour(strokes.shade), strokes.weight);
        svg += &format!("<path d=\"{path}\" stroke=\"{stroke}\" stroke-width=\"{weight:.2}\"/>\n");
    }
    svg.extend(page.over.iter().map(ribbon));
    for (text, (x, y), align) in &page.texts {
        svg += &format!(
            "<text x=\"{x:.2}\" y=\"{y:.2}\" font-size=\"{:.1}\" text-anchor=\"{}\" \
             fill=\"{}\"{}>{}</text>\n",
            text.size,
            ["start", "middle", "end"][*align as usize],
            colour(text.shade),
            if text.is_bold { " font-weight=\"bold\"" } else { "" },
            escape(&text.content),
        );
    }
    svg + "</g>\n"
}
