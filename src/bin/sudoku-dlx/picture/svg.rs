//! The few SVG elements that the pictures need, in one look.

use quick_xml::escape::escape;

use sudoku_dlx::internal::wording::printable;

pub const ACCENT: &str = "#1f6fb2";
pub const MUTED: &str = "#9aa3ad";
pub const FAINT: &str = "#e3e6ea";

const STYLE: &str = "text{font:13px 'DejaVu Sans',Verdana,sans-serif;fill:#22272e}\
    .title{font-size:17px;font-weight:bold}.strong{font-weight:bold}.note{fill:#59636e;font-size:12px}\
    .end{text-anchor:end}.middle{text-anchor:middle}";

pub struct Svg(String);

impl Svg {
    /// A white picture with a title and a line of small print under it.
    pub fn new(width: f64, height: f64, title: &str, note: &str) -> Self {
        let mut svg = Self(format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" role=\"img\">\n<title>{}</title>\n<style>{STYLE}</style>\n",
            escape(printable(title)),
        ));
        svg.rectangle((0.0, 0.0), (width, height), "#fff");
        svg.text((20.0, 30.0), "title", title);
        svg.text((20.0, 50.0), "note", note);
        svg
    }

    pub fn rectangle(&mut self, (x, y): (f64, f64), (width, height): (f64, f64), fill: &str) {
        self.0 += &format!(
            "<rect x=\"{x:.1}\" y=\"{y:.1}\" width=\"{width:.1}\" height=\"{height:.1}\" fill=\"{fill}\"/>\n"
        );
    }

    pub fn text(&mut self, (x, y): (f64, f64), class: &str, text: &str) {
        let text = escape(printable(text));
        self.0 += &format!("<text x=\"{x:.1}\" y=\"{y:.1}\" class=\"{class}\">{text}</text>\n");
    }

    /// A filled outline. One without area shows as a line.
    pub fn polygon(&mut self, points: impl Iterator<Item = (f64, f64)>, colour: &str) {
        let points: Vec<_> = points.map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
        self.0 += &format!(
            "<polygon points=\"{}\" fill=\"{colour}\" fill-opacity=\"0.35\" stroke=\"{colour}\" stroke-linejoin=\"round\"/>\n",
            points.join(" "),
        );
    }

    pub fn dot(&mut self, (x, y): (f64, f64), colour: &str) {
        self.0 += &format!("<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"4\" fill=\"{colour}\"/>\n");
    }

    pub fn finish(self) -> String {
        self.0 + "</svg>\n"
    }
}
