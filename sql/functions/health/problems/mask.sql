-- A message without what differs between its occurrences: addresses, and words that have a digit or look like an id.
create or replace function signalbox.mask(p_message text) returns text
language sql immutable as $$
    select left(btrim(regexp_replace(regexp_replace(regexp_replace(left(p_message, 600),
        '\s+', ' ', 'g'),
        '[\w.+-]+@[\w.-]*\w|\w*\d\w*|\m[a-z]+_[a-z]*[A-Z]\w{5,}|\m[a-f]{8,}\M', '#', 'g'),
        -- What is left of one id, time or address.
        '(\w+[-:])*#([-:.,/+=]+(#|[a-f]{4}\M))*', '#', 'g')), 160)
$$;
