"""The window itself: launching it, its menus, dialogs and preferences."""
