-- The keys of a path such as labels."service.name", where quotes keep a key with a dot together. As splitPath in C++.
create or replace function signalbox.path_keys(p_path text) returns text[]
language plpgsql immutable strict as $$
begin
    if strpos(p_path, '"') = 0 then
        return string_to_array(p_path, '.');
    end if;
    return array(select regexp_replace(part[1], '^"([^"]*)"$', '\1') from regexp_matches(p_path || '.', '("[^"]*"|[^.]*)\.', 'g') part);
end
$$;
