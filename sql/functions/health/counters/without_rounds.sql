-- A step's name as its workflow has it: "pack" for "pack.2.1".
create or replace function signalbox.without_rounds(p_step text) returns text
language sql immutable as $$
    select case when strpos(p_step, '.') = 0 then p_step else regexp_replace(p_step, '(\.\d+)+$', '') end
$$;
