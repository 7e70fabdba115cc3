-- Each secret or file that the settings of a channel or source have a worker read, with the setting in which it stands.
create or replace function signalbox.secret_uses(p_settings jsonb) returns table (setting text, reference text)
language sql immutable as $$
    with recursive part(setting, value) as (
        select null::text, p_settings
        union all
        select concat_ws('.', part.setting, inside.key), inside.value
        from part, lateral (select key, value from jsonb_each(case jsonb_typeof(part.value) when 'object' then part.value end)
                            union all
                            select null, value from jsonb_array_elements(case jsonb_typeof(part.value) when 'array' then part.value end)) inside
    )
    -- A dollar sign before a placeholder is an amount.
    select setting, found[1] from part, regexp_matches(value #>> '{}', '\$\{(?!\{)[^}]*\}?', 'g') found where jsonb_typeof(value) = 'string'
    union
    select setting, value #>> '{}' from part where setting in ('ca_file', 'client_certificate.certificate', 'client_certificate.key')
$$;
