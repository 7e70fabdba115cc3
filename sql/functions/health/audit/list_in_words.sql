-- The first three of an array of texts: "a, b, c and 4 more". Null for none.
create or replace function signalbox.list_in_words(p_texts jsonb) returns text
language sql immutable as $$
    select string_agg(text, ', ' order by n) filter (where n <= 3) || case when count(*) > 3 then format(' and %s more', count(*) - 3) else '' end
    from jsonb_array_elements_text(case jsonb_typeof(p_texts) when 'array' then p_texts end) with ordinality texts(text, n)
$$;
