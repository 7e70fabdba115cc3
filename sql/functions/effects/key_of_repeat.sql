-- A new key for a row that stands for a suppressed repeat of an effect.
create or replace function signalbox.key_of_repeat(p_effect_key text) returns text
language sql volatile as $$
    select p_effect_key || ':suppressed:' || gen_random_uuid()
$$;
