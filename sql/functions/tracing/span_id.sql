-- A span's id follows from what it is of, so its children can name it before it has ended.
create or replace function signalbox.span_id(p_kind text, p_of text, p_part text default '') returns text
language sql immutable as $$
    select lpad(to_hex(hashtextextended(p_kind || ' ' || p_of || ' ' || p_part, 0) | 1), 16, '0')
$$;
