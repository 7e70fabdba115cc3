-- A value as it may stand in a copy: plain, and escaped as in JSON, URLs, HTML and stored bytes.
create or replace function signalbox.spellings_of(p_word text) returns setof text
language plpgsql immutable strict as $$
begin
    if p_word ~ '^[A-Za-z0-9_.~-]*$' or length(p_word) > 200 then
        return query select p_word union select substr(left(to_jsonb(p_word)::text, -1), 2);
        return;
    end if;
    return query
    select distinct unnest(array[
               p_word, string_agg(in_json, '' order by n), replace(string_agg(in_json, '' order by n), '/', '\/'),
               string_agg(case when ascii(c) between 128 and 65535 then '\u' || lpad(to_hex(ascii(c)), 4, '0') else in_json end, '' order by n),
               string_agg(in_url, '' order by n), replace(string_agg(in_url, '' order by n), '%20', '+'),
               string_agg(coalesce('{"&": "&amp;", "<": "&lt;", ">": "&gt;", "\"": "&quot;", "''": "&#39;"}'::jsonb ->> c, c), '' order by n),
               encode(convert_to(p_word, 'UTF8'), 'escape')])
    from string_to_table(p_word, null) with ordinality characters(c, n),
         lateral (select substr(left(to_jsonb(c)::text, -1), 2) as in_json,
                         case when c ~ '[A-Za-z0-9_.~-]' then c
                              else regexp_replace(encode(convert_to(c, 'UTF8'), 'hex'), '(..)', '%\1', 'g') end as in_url) escaped;
end
$$;
