//! Says why a search cannot start.

use oddball_cubically_golf::{GolfError, Origin, Rejection};

use super::arguments::Request;
use crate::cubically::cases;
use crate::excerpt;
use crate::failure::Failure;
use crate::style::Brush;

const SLOW_ADVICE: &str = "If it is only slow, raise --max-steps.";

/// The error, with the place in the source or the case that a program fails.
pub(super) fn refusal(error: &GolfError, request: &Request) -> Failure {
    match (error, &request.source) {
        (GolfError::Uncompilable(error), Some(source)) => {
            Failure::failed_rendered(source.excerpt(error).error())
        }
        (GolfError::HoleWithoutCases(error) | GolfError::TooLarge(error), Some(source)) => {
            Failure::bad_input_rendered(source.excerpt(error).error())
        }
        (
            GolfError::SourceFails(Rejection::Fails(run))
            | GolfError::FromFails(Rejection::Fails(run)),
            _,
        ) => {
            let (wrong, brush) = (cases::wrong_byte(&run.verdict), Brush { has_colour: true });
            let comparison = cases::comparison(&run.case, &run.verdict.printed, wrong, brush);
            let advice = match run.origin {
                Origin::OtherLineEnd => {
                    "If real inputs always end as these cases do, give --exact-input."
                }
                _ if run.verdict.outcome.is_endless() => SLOW_ADVICE,
                Origin::Text | Origin::Given(_) | Origin::Sample => "",
            };
            let headline = excerpt::headline(&error.to_string());
            Failure::bad_input_rendered(
                format!("{headline}\n{comparison}{advice}").trim_end().into(),
            )
        }
        (GolfError::FromFails(Rejection::Slow { .. }), _) => {
            Failure::bad_input(format_args!("{error}\n{SLOW_ADVICE}"))
        }
        _ => Failure::bad_input(error),
    }
}
