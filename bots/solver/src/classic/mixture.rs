//! Chances for a list of choices, improved by gradient steps on their logarithms (Kingma and Ba's Adam).

/// How much of the past the running means of the gradient and of its square keep.
const MEMORY: [f64; 2] = [0.7, 0.95];
/// No logarithm falls further below the greatest, so that a choice can come back.
const LOWEST: f64 = -9.0;

pub struct Mixture(Vec<Component>);

#[derive(Clone, Default)]
struct Component {
    logarithm: f64,
    mean_gradient: f64,
    mean_square: f64,
}

impl Mixture {
    /// With chances in proportion to these weights.
    pub fn of(weights: impl Iterator<Item = f64>) -> Mixture {
        Mixture(weights.map(|weight| Component { logarithm: weight.ln(), ..Component::default() }).collect())
    }

    pub fn chances(&self) -> Vec<f64> {
        let weights = Vec::from_iter(self.0.iter().map(|choice| choice.logarithm.exp()));
        let total: f64 = weights.iter().sum();
        weights.into_iter().map(|weight| weight / total).collect()
    }

    /// One step towards the choices that gain more than the mixture. It changes a logarithm by about `length`.
    pub fn improve(&mut self, gains: &[f64], length: f64) {
        let mean: f64 = self.chances().iter().zip(gains).map(|(chance, gain)| chance * gain).sum();
        for (choice, gain) in self.0.iter_mut().zip(gains) {
            let gradient = gain - mean;
            choice.mean_gradient += (1.0 - MEMORY[0]) * (gradient - choice.mean_gradient);
            choice.mean_square += (1.0 - MEMORY[1]) * (gradient * gradient - choice.mean_square);
            choice.logarithm += length * choice.mean_gradient / (choice.mean_square.sqrt() + 1e-12);
        }
        let greatest = self.0.iter().map(|choice| choice.logarithm).fold(f64::NEG_INFINITY, f64::max);
        for choice in &mut self.0 {
            choice.logarithm = (choice.logarithm - greatest).max(LOWEST);
        }
    }
}
