//! A submission never fails because of the way in which it is loaded, built or confined.
