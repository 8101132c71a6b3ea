//! Programs that were written against release 0.1.

mod builder;
mod derive;
mod lexing;
mod loading;
mod messages;
mod trees;

/// Runs the same programs on each copy of the generated code.
macro_rules! use_generated_code {
    () => {
        include!("typed.rs");
        include!("actions.rs");
    };
}

/// As release 0.1 generated it.
mod checked_in {
    mod alone {
        include!("../generated/alone.rs");
    }
    mod script {
        include!("../generated/script.rs");
    }
    mod steering {
        include!("../generated/steering.rs");
    }
    mod sums {
        include!("../generated/sums.rs");
    }
    use_generated_code!();
}

/// As the present release generates it.
mod built {
    mod alone {
        muskox::include_grammar!("alone.y");
    }
    mod script {
        muskox::include_grammar!("script.mox");
    }
    mod steering {
        muskox::include_grammar!("steering.l");
    }
    mod sums {
        muskox::include_grammar!("sums.y");
    }
    use_generated_code!();
}
