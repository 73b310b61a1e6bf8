//! LaTeX that pdflatex compiles with its base packages, and that a person can edit.

const GREEK: &str = "α alpha β beta γ gamma δ delta ε varepsilon ζ zeta η eta θ theta ι iota κ kappa λ lambda μ mu ν nu \
    ξ xi π pi ρ rho σ sigma τ tau υ upsilon φ varphi χ chi ψ psi ω omega Γ Gamma Δ Delta Θ Theta Λ Lambda Ξ Xi Π Pi \
    Σ Sigma Φ Phi Ψ Psi Ω Omega";
const SIGNS: &str = "≈ approx × times · cdot ∞ infty → to ← leftarrow ↑ uparrow ↓ downarrow ≤ leq ≥ geq ≠ neq ± pm \
    ● bullet ○ circ √ surd ♠ spadesuit ♥ heartsuit ♦ diamondsuit ♣ clubsuit";
/// The Latin letters for which LaTeX has no shape.
const UNSET_LETTERS: &str = "ĦħĸĿŀŉŦŧſ";

fn command(letter: char) -> Option<&'static str> {
    let words = Vec::from_iter(GREEK.split(' ').chain(SIGNS.split(' ')));
    words.chunks(2).find(|pair| pair[0].starts_with(letter)).map(|pair| pair[1])
}

/// `text` as text, whatever it holds. A letter that pdflatex lacks is written by its number, as `[U+738B]`.
pub(crate) fn tex(text: &str) -> String {
    let mut written = String::new();
    for letter in text.chars() {
        match letter {
            '%' | '&' | '$' | '_' | '#' | '{' | '}' => written.extend(['\\', letter]),
            '\\' => written += "\\textbackslash{}",
            '^' => written += "\\textasciicircum{}",
            '~' => written += "\\textasciitilde{}",
            '<' => written += "\\textless{}",
            '>' => written += "\\textgreater{}",
            '|' => written += "\\textbar{}",
            '"' => written += "''",
            '−' => written += "$-$",
            // After \\, these would be read as its options.
            '[' | '*' if written.is_empty() => written.extend(['{', letter, '}']),
            // These would join their neighbours in a ligature.
            '-' | ',' | '`' if written.ends_with([letter, '!', '?']) => written.extend(['{', '}', letter]),
            _ if letter.is_control() || letter.is_whitespace() => written.push(' '),
            _ if command(letter).is_some() => {
                written += &format!("$\\{}$", command(letter).unwrap_or_default())
            }
            ' '..='~' | '¡'..='ž' | '–' | '—' | '‘' | '’' | '“' | '”' | '…' | '€'
                if !UNSET_LETTERS.contains(letter) =>
            {
                written.push(letter);
            }
            _ => written += &format!("{{[U+{:04X}]}}", u32::from(letter)),
        }
    }
    written
}

/// A whole file, on a page that is cut to the size of its `body`, which is one box.
pub(crate) fn tex_document(preamble: &str, body: &str) -> String {
    // The usual fonts lack some accented letters. The others are not in every installation.
    let encoding = if body.contains(|letter| ('¡'..='ž').contains(&letter)) {
        "\\usepackage[T1]{fontenc}\n"
    } else {
        ""
    };
    format!(
        "% Compile this with pdflatex, or copy the part between the rows of dashes into a document of your own.
\\documentclass{{article}}
{encoding}{preamble}\\begin{{document}}
\\setbox0=\\vbox\\bgroup\\hbox\\bgroup
% ----------
{body}% ----------
\\egroup\\egroup
% The page is cut to fit.
\\pdfpagewidth=\\dimexpr\\wd0+1cm \\pdfpageheight=\\dimexpr\\ht0+\\dp0+1cm
\\hoffset=\\dimexpr5mm-1in \\voffset=\\hoffset \\shipout\\box0
\\end{{document}}
"
    )
}
