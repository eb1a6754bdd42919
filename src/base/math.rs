//! Maths that gives the same bits on every platform. Angles are degrees: 0 is ahead, left is positive.

use std::hint::select_unpredictable;

use glam::Vec2;

/// `degrees` brought into [-180, 180).
#[inline]
pub fn wrap_degrees(degrees: f64) -> f64 {
    if (-180.0..180.0).contains(&degrees) {
        return degrees;
    }
    let turned = degrees % 360.0;
    if turned >= 180.0 {
        turned - 360.0
    } else if turned < -180.0 {
        turned + 360.0
    } else {
        turned + 0.0
    }
}

#[inline]
pub fn wrap_degrees_f32(degrees: f32) -> f32 {
    wrap_degrees(f64::from(degrees)) as f32
}

/// The unit vector that points `degrees` left of ahead. It is exact at right angles.
#[inline]
pub fn direction(degrees: f32) -> Vec2 {
    if degrees == 0.0 {
        return Vec2::X;
    }
    let degrees = if degrees.abs() < 1e4 { degrees } else { degrees % 360.0 };
    // Sensors call this and `bearing_of` so often that libm's branches on the quadrant would be felt.
    const ROUNDER: f32 = 1.5 * (1 << 23) as f32;
    let shifted = degrees / 90.0 + ROUNDER;
    let quarters = shifted.to_bits();
    let angle = (degrees - (shifted - ROUNDER) * 90.0).to_radians();
    let square = angle * angle;
    let sin = angle * series(square, [1.0, -1.0 / 6.0, 1.0 / 120.0, -1.0 / 5040.0, 1.0 / 362_880.0]);
    let cos = series(square, [1.0, -0.5, 1.0 / 24.0, -1.0 / 720.0, 1.0 / 40_320.0]);
    let (x, y) =
        select_unpredictable(quarters & 1 == 0, (cos.to_bits(), sin.to_bits()), (sin.to_bits(), cos.to_bits()));
    let flipped = |bits: u32, quarters: u32| f32::from_bits(bits ^ (quarters & 2) << 30) + 0.0;
    Vec2::new(flipped(x, quarters.wrapping_add(1)), flipped(y, quarters))
}

/// The polynomial with these factors, the constant one first.
#[inline(always)]
fn series<const TERMS: usize>(x: f32, factors: [f32; TERMS]) -> f32 {
    factors.into_iter().rev().reduce(|sum, factor| sum * x + factor).unwrap_or(0.0)
}

/// The angle of `vector`, in [-180, 180).
#[inline]
pub fn bearing_of(vector: Vec2) -> f32 {
    const TAN_22_5: f32 = std::f32::consts::SQRT_2 - 1.0;
    let pick = |test: bool, then: f32, otherwise: f32| {
        f32::from_bits(select_unpredictable(test, then.to_bits(), otherwise.to_bits()))
    };
    let Vec2 { x, y } = vector.abs();
    let less = pick(y > x, x, y);
    let more = pick(y > x, y, x);
    // Past 22.5 degrees it is measured from the diagonal, where the series is as quick to settle.
    let is_wide = less > more * TAN_22_5;
    let tangent = pick(is_wide, less - more, less) / (pick(is_wide, less + more, more) + f32::MIN_POSITIVE);
    let factors = [1.0, -1.0 / 3.0, 0.2, -1.0 / 7.0, 1.0 / 9.0, -1.0 / 11.0, 1.0 / 13.0, -1.0 / 15.0];
    let octant = (tangent * series(tangent * tangent, factors)).to_degrees() + pick(is_wide, 45.0, 0.0);
    let quadrant = pick(y > x, 90.0 - octant, octant);
    let angle = pick(vector.x < 0.0, 180.0 - quadrant, quadrant).copysign(vector.y);
    if angle >= 180.0 { -180.0 } else { angle + 0.0 }
}

/// Sine and cosine, exact at multiples of 90 degrees so that players' tests on them come out even.
pub fn sin_cos(degrees: f64) -> (f64, f64) {
    match wrap_degrees(degrees) {
        0.0 => (0.0, 1.0),
        90.0 => (1.0, 0.0),
        -90.0 => (-1.0, 0.0),
        -180.0 => (0.0, -1.0),
        wrapped => libm::sincos(wrapped.to_radians()),
    }
}

/// The angle of the vector (`x`, `y`), in [-180, 180).
pub fn atan2(y: f64, x: f64) -> f64 {
    wrap_degrees(libm::atan2(y, x).to_degrees())
}

/// What is left of `a` after dividing by `b`: never negative, and less than the size of `b`.
#[inline]
pub fn remainder(a: f64, b: f64) -> f64 {
    // Just under a multiple of `b`, rounding gives `b` itself.
    let left = a.rem_euclid(b);
    if left == b.abs() { 0.0 } else { left }
}

/// `from` moved toward `to` by at most `step`.
#[inline]
pub fn approach(from: f32, to: f32, step: f32) -> f32 {
    from + (to - from).max(-step).min(step)
}

/// The `f64` with the same decimal digits, so that 0.1 is still shown as 0.1.
pub fn widen(number: f32) -> f64 {
    number.to_string().parse().unwrap_or(number.into())
}

/// `number` as an integer, if it is one exactly.
pub fn whole(number: f64) -> Option<i64> {
    (number.fract() == 0.0 && number.abs() < 1e15).then_some(number as i64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn angles_wrap_into_the_half_open_range() {
        for (given, wrapped) in [(180.0, -180.0), (-180.0, -180.0), (540.0, -180.0), (-190.0, 170.0), (725.0, 5.0)] {
            assert_eq!(wrap_degrees(given), wrapped);
        }
        assert!((-180.0..180.0).contains(&wrap_degrees(f64::MAX)));
        assert_eq!(bearing_of(Vec2::NEG_X), -180.0);
    }

    #[test]
    fn directions_and_bearings_agree_with_libm_to_single_precision() {
        for degrees in (-72_000..72_000).map(|step| step as f32 / 99.7).chain([1e9, -3e30]) {
            let (sin, cos) = libm::sincos((f64::from(degrees) % 360.0).to_radians());
            let got = direction(degrees);
            assert!((f64::from(got.x) - cos).abs().max((f64::from(got.y) - sin).abs()) < 2e-7, "{degrees}: {got}");
            for vector in [got, got * 1e-20, got * 1e20] {
                let wanted = atan2(vector.y.into(), vector.x.into());
                assert!(wrap_degrees(f64::from(bearing_of(vector)) - wanted).abs() < 2e-5, "{vector}");
            }
        }
        assert_eq!([90.0, 180.0, -90.0].map(direction), [Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]);
        assert_eq!([Vec2::ZERO, Vec2::Y, Vec2::ONE].map(bearing_of), [0.0, 90.0, 45.0]);
    }
}
