"""OCALM (Abad-Navarro, Martínez-Costa and Fernández-Breis, 2025): a string stands for its neighbours."""
