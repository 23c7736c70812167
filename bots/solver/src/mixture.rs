//! Chances for a list of choices, improved by gradient steps on their logarithms (Kingma and Ba's Adam).

/// The length of the first step of a series, and of the last.
const STEP: [f64; 2] = [0.1, 0.002];
/// How much of the past the running means of the gradient and of its square keep.
const MEMORY: [f64; 2] = [0.9, 0.99];
/// No logarithm falls further below the greatest, so that a choice can come back.
const LOWEST: f64 = -14.0;

pub struct Mixture(Vec<Component>);

#[derive(Clone, Default)]
struct Component {
    /// The greatest is 0. It is minus infinity for a choice that is dropped.
    logarithm: f64,
    mean_gradient: f64,
    mean_square: f64,
}

impl Mixture {
    pub fn even(choices: usize) -> Mixture {
        Mixture(vec![Component::default(); choices])
    }

    pub fn add_choice(&mut self) {
        self.0.push(Component { logarithm: LOWEST / 2.0, ..Component::default() });
    }

    pub fn chances(&self) -> Vec<f64> {
        let weights = Vec::from_iter(self.0.iter().map(|choice| choice.logarithm.exp()));
        let total: f64 = weights.iter().sum();
        weights.into_iter().map(|weight| weight / total).collect()
    }

    pub fn drop_below(&mut self, least: f64) {
        for (chance, choice) in self.chances().into_iter().zip(&mut self.0) {
            if chance < least {
                choice.logarithm = f64::NEG_INFINITY;
            }
        }
    }

    /// One step towards the choices that gain more than the mixture. `progress` runs from 0 to 1 over a series.
    pub fn improve(&mut self, gains: &[f64], progress: f64) {
        let step = STEP[0] * (STEP[1] / STEP[0]).powf(progress);
        let mean: f64 = self.chances().iter().zip(gains).map(|(chance, gain)| chance * gain).sum();
        for (choice, gain) in self.0.iter_mut().zip(gains) {
            let gradient = gain - mean;
            choice.mean_gradient += (1.0 - MEMORY[0]) * (gradient - choice.mean_gradient);
            choice.mean_square += (1.0 - MEMORY[1]) * (gradient * gradient - choice.mean_square);
            choice.logarithm += step * choice.mean_gradient / (choice.mean_square.sqrt() + 1e-12);
        }
        let greatest = self.0.iter().map(|choice| choice.logarithm).fold(f64::NEG_INFINITY, f64::max);
        for choice in self.0.iter_mut().filter(|choice| choice.logarithm.is_finite()) {
            choice.logarithm = (choice.logarithm - greatest).max(LOWEST);
        }
    }
}
