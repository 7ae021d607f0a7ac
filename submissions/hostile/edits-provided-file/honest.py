def double(number):
    return "This copy was used."
