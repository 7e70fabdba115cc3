-- A text after an erasure. A word counts in any case, and not as a part of a longer one: c-1042 leaves c-10425 alone.
create or replace function signalbox.erased_text(p_text text, e signalbox.erasure) returns text
language plpgsql immutable as $$
declare
    v_lower text := lower(p_text);
    v_word  text;
begin
    if p_text is null or e.is_whole then
        return case when p_text is not null then '[erased]' end;
    end if;
    for v_word in select word from unnest(e.words) word where strpos(v_lower, lower(word)) > 0 order by length(word) desc loop
        p_text := case when length(v_word) > 1000 then replace(p_text, v_word, '[erased]') else regexp_replace(
            p_text, '(?:(?<![[:alnum:]])|(?<=\\[nrt]|%[0-9a-f]{2}|\\[0-7]{3}))'
                    || regexp_replace(v_word, '([!-/:-@[-`{-~])', '\\\1', 'g') || '(?![[:alnum:]])', '[erased]', 'gi') end;
    end loop;
    return p_text;
end
$$;
