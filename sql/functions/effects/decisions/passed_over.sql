-- Those of p_asked that are not among p_changed, each with how it stands.
create or replace function signalbox.passed_over(p_asked text[], p_changed text[]) returns table (effect_key text, reason text)
language sql stable as $$
    select * from signalbox.describe_effects(array(
        select distinct effect_key from signalbox.sent_as(array(select unnest(p_asked) except select unnest(p_changed)))
        where sent_key not in (select unnest(p_changed))))
$$;
