//! Maths that gives the same bits on every platform. Angles are degrees: 0 is ahead, left is positive.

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

/// The unit vector that points `degrees` left of ahead.
#[inline]
pub fn direction(degrees: f32) -> Vec2 {
    if degrees == 0.0 {
        return Vec2::X;
    }
    let (sin, cos) = libm::sincosf(degrees.to_radians());
    Vec2::new(cos, sin)
}

/// The angle of `vector`, in [-180, 180).
#[inline]
pub fn bearing_of(vector: Vec2) -> f32 {
    wrap_degrees_f32(libm::atan2f(vector.y, vector.x).to_degrees())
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

/// `from` moved toward `to` by at most `step`.
#[inline]
pub fn approach(from: f32, to: f32, step: f32) -> f32 {
    from + (to - from).max(-step).min(step)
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
}
