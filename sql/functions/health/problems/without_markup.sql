-- A reply as a person reads it: of a page of HTML only its title, or else its text.
create or replace function signalbox.without_markup(p_text text) returns text
language sql immutable as $$
    select case when p_text !~* '<(!doctype|html|head|body|title|h1|center|div|p)[\s>]' then p_text
                else btrim(regexp_replace(coalesce(
                    substring(p_text from '^[^<]*') || substring(p_text from '(?i)<title[^>]*>([^<]+)'),
                    regexp_replace(regexp_replace(p_text, '(?i)<(style|script)[^<]*', '', 'g'), '<[^>]*(>|$)', ' ', 'g')), '\s+', ' ', 'g')) end
$$;
